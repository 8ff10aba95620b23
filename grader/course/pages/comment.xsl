<?xml version="1.0" encoding="UTF-8"?>
<!-- A report as a comment in Moodle's worksheet. bulk.c has already escaped each line. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="text" encoding="UTF-8"/>

  <xsl:template match="comment">&lt;pre class="flockwork"&gt;<xsl:apply-templates/>&lt;/pre&gt;</xsl:template>
  <xsl:template match="line[position() > 1]">&lt;br&gt;<xsl:value-of select="."/></xsl:template>
</xsl:stylesheet>
