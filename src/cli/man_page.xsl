<?xml version="1.0" encoding="UTF-8"?>
<!-- The man page, from the data of docs.c. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="text" encoding="UTF-8"/>

  <xsl:template match="/program">
    <xsl:text>.TH FLOCKWORK 1 "" "flockwork </xsl:text>
    <xsl:value-of select="@version"/>
    <xsl:text>" "User Commands"
.SH NAME
flockwork \- write, watch and grade the forces that make a flock
.SH SYNOPSIS
.B flockwork
.I COMMAND
.RI [ OPTION ...]
.RI [ ARGUMENT ...]
.SH DESCRIPTION
flockwork runs worlds of agents.
A student's \fIflocker.c\fR steers the flockers among them.
.PP
A \fIWORLD\fR is an XML file, or the name of a shipped world such as fo1, story or stars.
\fBflockwork docs attributes\fR lists all that a world can say.
Every command takes \fB\-\-help\fR, and \fBflockwork \-\-version\fR prints the version.
.SH COMMANDS
</xsl:text>
    <xsl:apply-templates select="command"/>
    <xsl:text>.SH EXIT STATUS
.TP
.B 0
Done, even with a low grade.
.TP
.B 1
Bad input, or a run that failed.
.TP
.B 2
A wrong command line.
.SH ENVIRONMENT
.TP
.B NO_COLOR
When set, nothing is printed in colour.
.TP
.B XDG_CACHE_HOME
Where compiled brains are kept, in place of \fI\(ti/.cache\fR.
.TP
.B XDG_DATA_HOME
Where the seed of the hidden probes is kept, in place of \fI\(ti/.local/share\fR.
.SH CREDITS
Boids are Craig Reynolds' idea.
The assignment and the world format come from Rutgers CS 440, whose engine Matthew Stone wrote.
</xsl:text>
  </xsl:template>

  <xsl:template match="command">
    <xsl:value-of select="concat('.SS flockwork ', @name, ' [OPTION...] ')"/>
    <xsl:apply-templates select="@arguments"/>
    <xsl:text>&#10;</xsl:text>
    <xsl:apply-templates select="@summary"/>
    <xsl:text>.&#10;</xsl:text>
    <xsl:apply-templates select="option"/>
    <xsl:text>.PP&#10;.RS 4&#10;.EX&#10;</xsl:text>
    <xsl:apply-templates select="@examples"/>
    <xsl:text>&#10;.EE&#10;.RE&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="option">
    <xsl:text>.TP&#10;\fB</xsl:text>
    <xsl:if test="@letter"><xsl:value-of select="concat('\-', @letter, ', ')"/></xsl:if>
    <xsl:text>\-\-</xsl:text>
    <xsl:apply-templates select="@name"/>
    <xsl:text>\fR \fI</xsl:text>
    <xsl:apply-templates select="@value"/>
    <xsl:text>\fR&#10;</xsl:text>
    <xsl:apply-templates select="@help"/>
    <xsl:text>.&#10;</xsl:text>
  </xsl:template>

  <!-- Text that roff shows just as it is, one character at a time. -->
  <xsl:template match="@*" name="plain">
    <xsl:param name="text" select="string(.)"/>
    <xsl:param name="starts-line" select="true()"/>
    <xsl:variable name="first" select="substring($text, 1, 1)"/>
    <xsl:if test="$starts-line and $first = '.'">\&amp;</xsl:if>
    <xsl:choose>
      <xsl:when test="$first = '-'">\-</xsl:when>
      <xsl:when test="$first = '\'">\e</xsl:when>
      <xsl:when test='$first = "&apos;"'>\(aq</xsl:when>
      <xsl:otherwise><xsl:value-of select="$first"/></xsl:otherwise>
    </xsl:choose>
    <xsl:if test="$text">
      <xsl:call-template name="plain">
        <xsl:with-param name="text" select="substring($text, 2)"/>
        <xsl:with-param name="starts-line" select="$first = '&#10;'"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
