<?xml version="1.0" encoding="UTF-8"?>
<!-- The reference section of docs/students/worlds.md, from the data of schema.c. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="text" encoding="UTF-8"/>

  <xsl:template match="/format">
    <xsl:text>## Reference

`flockwork docs attributes` prints this section. The course's Java engine reads the names in bold,
and ignores the others. Where no limit is given, a number can be up to a thousand million.

### Kinds

| Element | Seen as | What it is | Its own defaults |
| --- | --- | --- | --- |
</xsl:text>
    <xsl:apply-templates select="kind | group"/>
  </xsl:template>

  <!-- One of a list of names. -->
  <xsl:template match="node() | @*" mode="name">
    <xsl:if test="position() > 1">, </xsl:if>
    <xsl:value-of select="concat('`', ., '`')"/>
  </xsl:template>

  <xsl:template name="first-cell">
    <xsl:text>| </xsl:text>
    <xsl:if test="@original">**</xsl:if>
    <xsl:apply-templates select="@name | @alias" mode="name"/>
    <xsl:if test="@original">**</xsl:if>
  </xsl:template>

  <xsl:template match="kind">
    <xsl:call-template name="first-cell"/>
    <xsl:value-of select="concat(' | ', @category, ' | ', @help)"/>
    <xsl:if test="trait"> Its traits are <xsl:apply-templates select="trait" mode="name"/>.</xsl:if>
    <xsl:text> | </xsl:text>
    <xsl:if test="@defaults != ''"><xsl:value-of select="concat('`', @defaults, '` ')"/></xsl:if>
    <xsl:text>|&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="group">
    <xsl:text>&#10;### </xsl:text>
    <xsl:choose>
      <xsl:when test="not(has)">`world`</xsl:when>
      <xsl:when test="not(lacks)">Every kind</xsl:when>
      <xsl:when test="count(has) > 2 * count(lacks)">Every kind but <xsl:apply-templates select="lacks" mode="name"/></xsl:when>
      <xsl:otherwise><xsl:apply-templates select="has" mode="name"/></xsl:otherwise>
    </xsl:choose>
    <xsl:text>

| Attribute | Default | Takes | Meaning |
| --- | --- | --- | --- |
</xsl:text>
    <xsl:apply-templates select="attribute"/>
  </xsl:template>

  <xsl:template match="attribute">
    <xsl:call-template name="first-cell"/>
    <xsl:value-of select="concat(' | ', @default, ' | ')"/>
    <xsl:choose>
      <xsl:when test="choice"><xsl:apply-templates select="choice" mode="name"/></xsl:when>
      <xsl:when test="@type = 'boolean'">switch</xsl:when>
      <xsl:when test="@type = 'string'">text</xsl:when>
      <xsl:when test="@unit"><xsl:value-of select="@unit"/></xsl:when>
      <xsl:when test="@type = 'int'">whole number</xsl:when>
      <xsl:otherwise>number</xsl:otherwise>
    </xsl:choose>
    <xsl:if test="min/@matters">, from <xsl:value-of select="min"/></xsl:if>
    <xsl:if test="max/@matters"> to <xsl:value-of select="max"/></xsl:if>
    <xsl:value-of select="concat(' | ', @help, ' |&#10;')"/>
  </xsl:template>
</xsl:stylesheet>
