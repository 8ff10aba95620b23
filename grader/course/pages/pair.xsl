<?xml version="1.0" encoding="UTF-8"?>
<!-- Two programs side by side. pairs.c makes the data. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="/grader/course/pages/course.xsl"/>

  <xsl:template match="course" mode="title"><xsl:value-of select="@title"/>: similar code</xsl:template>

  <xsl:template match="course" mode="body">
    <header>
      <h1>Similar code: <xsl:apply-templates select="pair" mode="words"/></h1>
      <p>What both have is marked, unless the starter has it too.</p>
      <nav><a href="../index.html#similar">Back to the class</a></nav>
    </header>
    <main class="halves">
      <xsl:for-each select="pair/program">
        <section class="card">
          <h2><xsl:value-of select="@author"/></h2>
          <pre><xsl:apply-templates/></pre>
        </section>
      </xsl:for-each>
    </main>
  </xsl:template>

  <xsl:template match="shared"><mark><xsl:value-of select="."/></mark></xsl:template>
</xsl:stylesheet>
