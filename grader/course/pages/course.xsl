<?xml version="1.0" encoding="UTF-8"?>
<!-- What the class's pages share. page.c makes the data. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="/src/template/page.xsl"/>

  <xsl:variable name="up" select="/course/@up"/>

  <!-- A list of names, each of which leads to that student's feedback. -->
  <xsl:template match="student" mode="link">
    <xsl:param name="between" select="', '"/>
    <xsl:if test="position() > 1"><xsl:value-of select="$between"/></xsl:if>
    <a href="{$up}feedback/{@slug}.html"><bdi><xsl:value-of select="@name"/></bdi></a>
  </xsl:template>

  <xsl:template match="student" mode="groups">
    <xsl:for-each select="@section | @team | @marker">
      <xsl:text> </xsl:text>
      <span class="tag" title="{name()}"><xsl:value-of select="."/></span>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="code | file">
    <xsl:text> </xsl:text>
    <a class="tag" href="{$up}{@path}"><xsl:value-of select="."/></a>
  </xsl:template>

  <!-- A small label after a space, if `when` holds. -->
  <xsl:template name="tag">
    <xsl:param name="when" select="true()"/>
    <xsl:param name="text"/>
    <xsl:param name="tone"/>
    <xsl:if test="$when">
      <xsl:text> </xsl:text>
      <span class="{normalize-space(concat('tag ', $tone))}"><xsl:value-of select="$text"/></span>
    </xsl:if>
  </xsl:template>

  <xsl:template match="film" mode="whose-code">
    <xsl:if test="not(@is_own)"><xsl:text> </xsl:text><span class="tag">reference code</span></xsl:if>
  </xsl:template>

  <!-- The page's own script, after those that it needs. -->
  <xsl:template name="scripts">
    <xsl:param name="own"/>
    <script><xsl:value-of select="document('/grader/course/pages/filter.js')"/></script>
    <script><xsl:value-of select="document('/grader/course/pages/films.js')"/></script>
    <script><xsl:value-of select="document(concat('/grader/course/pages/', $own))"/></script>
  </xsl:template>

  <xsl:template match="film" mode="player">
    <div class="film">
      <img loading="lazy" src="{@picture}" alt="The start of {@file}"/>
      <div class="buttons">
        <xsl:if test="not(starts-with(@picture, 'data:image/png') or contains(@picture, '.png'))">
          <button type="button" class="pause">Pause</button>
          <input type="range" aria-label="Time in the film" value="0" hidden="hidden"/>
        </xsl:if>
        <button type="button" class="enlarge">Enlarge</button>
      </div>
    </div>
  </xsl:template>

  <xsl:template match="pair" mode="words">
    <xsl:choose>
      <xsl:when test="@twins = 0"><xsl:value-of select="@percent"/>% of the uncommon code is shared</xsl:when>
      <xsl:otherwise>the same but for names and comments</xsl:otherwise>
    </xsl:choose>
    <xsl:if test="@twins = 3">, as is 1 other</xsl:if>
    <xsl:if test="@twins > 3">, as are <xsl:value-of select="@twins - 2"/> others</xsl:if>
  </xsl:template>
</xsl:stylesheet>
