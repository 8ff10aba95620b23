<?xml version="1.0" encoding="UTF-8"?>
<!-- A hand-out's README.html. Its body is the author's own Markdown, which md4c has made HTML. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="/src/template/page.xsl"/>

  <xsl:template match="readme" mode="title"><xsl:value-of select="@title"/></xsl:template>
  <xsl:template match="readme" mode="style">
    <style><xsl:value-of select="document('/grader/publish/handout/readme.css')"/></style>
  </xsl:template>
  <xsl:template match="readme" mode="body">
    <main><xsl:apply-templates/></main>
  </xsl:template>

  <xsl:template match="rendered"><xsl:value-of select="." disable-output-escaping="yes"/></xsl:template>
  <xsl:template match="heading">
    <xsl:element name="{@level}">
      <xsl:copy-of select="@id"/>
      <xsl:apply-templates/>
    </xsl:element>
  </xsl:template>
</xsl:stylesheet>
