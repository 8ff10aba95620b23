<?xml version="1.0" encoding="UTF-8"?>
<!-- The completion for bash, from the data of docs.c. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="text" encoding="UTF-8"/>

  <xsl:template match="/program">
    <xsl:text># shellcheck shell=bash
# Completion for flockwork, from `flockwork docs bash`.

_flockwork_attributes() {
</xsl:text>
    <xsl:apply-templates select="owner"/>
    <xsl:text>}

_flockwork() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local options='' valued='' words='' files=yes
    local commands='</xsl:text>
    <xsl:apply-templates select="command/@name"/>
    <xsl:text>'
    local worlds='</xsl:text>
    <xsl:apply-templates select="world/@name"/>
    <xsl:text>'
    case ${COMP_WORDS[1]} in
    help)
        words=$commands files=
        ;;
</xsl:text>
    <xsl:apply-templates select="command"/>
    <xsl:text>    esac
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $current == = ]]; then
        current=
    fi
    if ((COMP_CWORD == 1)); then
        words="$commands help --help --version" files=
    elif [[ $previous == --set || $previous == --vary ]]; then
        words=$(_flockwork_attributes) files=
        compopt -o nospace 2&gt;/dev/null
    elif [[ $previous == --brain ]]; then
        words='reference reference-course'
    elif [[ $previous == --for ]]; then
        words='students web lecture gradescope autolab prairielearn' files=
    elif [[ $valued == *" $previous "* ]]; then
        words=
    elif [[ $current == -* ]]; then
        words=$options files=
    fi
    mapfile -t COMPREPLY &lt; &lt;(compgen -W "$words" -- "$current")
    if [[ $files ]]; then
        compopt -o filenames 2&gt;/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY &lt; &lt;(compgen -f -- "$current")
    fi
}

complete -o default -F _flockwork flockwork
</xsl:text>
  </xsl:template>

  <!-- One of a list of words. -->
  <xsl:template match="@name"><xsl:value-of select="concat(' ', .)"/></xsl:template>

  <xsl:template match="owner">
    <xsl:text>    printf '</xsl:text>
    <xsl:value-of select="@name"/>
    <xsl:text>.%s=\n'</xsl:text>
    <xsl:apply-templates select="attribute/@name"/>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="command">
    <xsl:value-of select="concat('    ', @name)"/>
    <xsl:text>)&#10;        options='</xsl:text>
    <xsl:for-each select="option"><xsl:value-of select="concat('--', @name, ' ')"/></xsl:for-each>
    <xsl:text>--help'&#10;        valued='</xsl:text>
    <xsl:for-each select="option[@value]">
      <xsl:value-of select="concat(' --', @name)"/>
      <xsl:if test="@letter"><xsl:value-of select="concat(' -', @letter)"/></xsl:if>
    </xsl:for-each>
    <xsl:text> '&#10;</xsl:text>
    <xsl:choose>
      <xsl:when test="contains(@arguments, 'WORLD')">        words=$worlds&#10;</xsl:when>
      <xsl:when test="contains(@arguments, '|')">
        <xsl:text>        words='</xsl:text>
        <xsl:value-of select="translate(@arguments, '|', ' ')"/>
        <xsl:text>'&#10;</xsl:text>
      </xsl:when>
    </xsl:choose>
    <xsl:text>        ;;&#10;</xsl:text>
  </xsl:template>
</xsl:stylesheet>
