<?xml version="1.0" encoding="UTF-8"?>
<!-- Two programs side by side. similar.c makes the data. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="/grader/course/pages/course.xsl"/>

  <xsl:template match="course" mode="title"><xsl:value-of select="@title"/>: similar code</xsl:template>

  <xsl:template match="course" mode="body">
    <header>
      <h1>Similar code: <xsl:apply-templates select="pair" mode="words"/></h1>
      <p>Like lines are side by side. Code that both have is marked, whatever its names, unless the starter has it too.</p>
      <nav><a href="../index.html#similar">Back to the class</a></nav>
    </header>
    <main class="card">
      <table id="compared">
        <thead>
          <tr><xsl:for-each select="pair/program"><td/><th><xsl:value-of select="@author"/></th></xsl:for-each></tr>
        </thead>
        <!-- pair.js joins these two into one, with like lines side by side. -->
        <xsl:for-each select="pair/program"><tbody><xsl:apply-templates select="line"/></tbody></xsl:for-each>
      </table>
    </main>
    <script><xsl:value-of select="document('/grader/course/pages/pair.js')"/></script>
  </xsl:template>

  <xsl:template match="line">
    <tr data-key="{@key}">
      <td class="number"><xsl:value-of select="@number"/></td>
      <td><xsl:apply-templates/></td>
    </tr>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="line[@number = 0]">
    <tr data-key="{.}"><td/><td><b><xsl:value-of select="."/></b></td></tr>
  </xsl:template>

  <xsl:template match="shared"><mark><xsl:value-of select="."/></mark></xsl:template>
</xsl:stylesheet>
