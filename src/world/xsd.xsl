<?xml version="1.0" encoding="UTF-8"?>
<!-- The XSD of a world file, from the data of schema.c. It takes only tidy files. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:xs="http://www.w3.org/2001/XMLSchema"
                xmlns="http://perceptualscience.rutgers.edu/flocking">
  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>

  <xsl:template match="/format">
    <xs:schema targetNamespace="http://perceptualscience.rutgers.edu/flocking" elementFormDefault="qualified">
      <xs:element name="world" type="world"/>
      <xs:complexType name="world">
        <xs:choice minOccurs="0" maxOccurs="unbounded">
          <xs:group ref="agent"/>
          <xs:element name="defaults" type="defaults"/>
          <xs:element name="state" type="state"/>
          <xs:element name="wait" type="wait"/>
          <xs:element name="kill" type="kill"/>
          <xs:element name="lay" type="lay"/>
        </xs:choice>
        <xsl:apply-templates select="world/attribute"/>
      </xs:complexType>
      <xs:complexType name="defaults">
        <xs:choice minOccurs="0" maxOccurs="unbounded">
          <xs:group ref="agent"/>
        </xs:choice>
      </xs:complexType>
      <xs:complexType name="state">
        <xs:choice minOccurs="0" maxOccurs="unbounded">
          <xs:group ref="agent"/>
          <xs:element name="update" type="update"/>
          <xs:element name="lay" type="lay"/>
          <xs:element name="wipe" type="wipe"/>
        </xs:choice>
        <xs:attribute name="step" type="xs:int"/>
      </xs:complexType>
      <xs:complexType name="wait"><xs:attribute name="time" type="xs:double"/></xs:complexType>
      <xs:complexType name="kill"><xs:attribute name="id" type="xs:int"/></xs:complexType>
      <xs:complexType name="wipe"/>
      <xs:complexType name="lay"><xsl:apply-templates select="lay/attribute"/></xs:complexType>
      <xs:complexType name="update"><xsl:apply-templates select="update/attribute"/></xs:complexType>
      <xs:group name="agent">
        <xs:choice>
          <xsl:for-each select="kind/@name | kind/@alias">
            <xs:element name="{.}" type="{../@name}">
              <xs:annotation><xs:documentation><xsl:value-of select="../@help"/></xs:documentation></xs:annotation>
            </xs:element>
          </xsl:for-each>
        </xs:choice>
      </xs:group>
      <xsl:for-each select="kind">
        <xs:complexType name="{@name}"><xsl:apply-templates select="attribute"/></xs:complexType>
      </xsl:for-each>
    </xs:schema>
  </xsl:template>

  <xsl:template match="attribute">
    <xs:attribute name="{@name}">
      <xs:annotation>
        <xs:documentation>
          <xsl:value-of select="@help"/>
          <xsl:if test="@unit"> (<xsl:value-of select="@unit"/>)</xsl:if>
        </xs:documentation>
      </xs:annotation>
      <xs:simpleType>
        <xs:restriction base="xs:{@type}">
          <xsl:for-each select="choice"><xs:enumeration value="{.}"/></xsl:for-each>
          <xsl:if test="@type = 'string'"><xs:maxLength value="{/format/@longest-text}"/></xsl:if>
          <xsl:if test="min"><xs:minInclusive value="{min}"/></xsl:if>
          <xsl:if test="max"><xs:maxInclusive value="{max}"/></xsl:if>
        </xs:restriction>
      </xs:simpleType>
    </xs:attribute>
  </xsl:template>
</xsl:stylesheet>
