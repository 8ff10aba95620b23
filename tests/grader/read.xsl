<?xml version="1.0" encoding="UTF-8"?>
<!-- For record.c: gives all of the document at an address. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output omit-xml-declaration="yes"/>
  <xsl:template match="read"><xsl:copy-of select="document(string(@address))"/></xsl:template>
</xsl:stylesheet>
