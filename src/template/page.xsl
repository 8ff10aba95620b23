<?xml version="1.0" encoding="UTF-8"?>
<!-- The frame of every page. A page's own template imports this one, and matches the root of its
     data in the modes "title" and "body", and in "head" if it has more to put there. The body's
     class is the root's name, unless the page gives another in the mode "class". -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="html" encoding="UTF-8" indent="no"/>

  <xsl:template match="/">
    <xsl:text disable-output-escaping="yes">&lt;!DOCTYPE html&gt;&#10;</xsl:text>
    <html lang="en">
      <head>
        <meta name="viewport" content="width=device-width, initial-scale=1"/>
        <xsl:apply-templates select="*" mode="head"/>
        <title><xsl:apply-templates select="*" mode="title"/></title>
        <xsl:apply-templates select="*" mode="style"/>
      </head>
      <body>
        <xsl:attribute name="class"><xsl:apply-templates select="*" mode="class"/></xsl:attribute>
        <xsl:apply-templates select="*" mode="body"/>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="*" mode="head"/>
  <xsl:template match="*" mode="class"><xsl:value-of select="name()"/></xsl:template>
  <xsl:template match="*" mode="style">
    <style><xsl:value-of select="document('/src/template/style.css')"/></style>
  </xsl:template>

  <!-- The text of this node is an SVG picture that flockwork drew. No other text is left unescaped. -->
  <xsl:template match="node() | @*" mode="svg">
    <xsl:value-of select="." disable-output-escaping="yes"/>
  </xsl:template>
</xsl:stylesheet>
