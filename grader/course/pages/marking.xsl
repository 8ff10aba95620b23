<?xml version="1.0" encoding="UTF-8"?>
<!-- marking.html, and each marker's share of it. marking.c makes the data. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="/grader/course/pages/course.xsl"/>

  <xsl:template match="course" mode="title">
    <xsl:value-of select="@title"/>
    <xsl:text>: marking</xsl:text>
    <xsl:if test="@marker"> for <xsl:value-of select="@marker"/></xsl:if>
  </xsl:template>

  <xsl:template match="course" mode="body">
    <xsl:variable name="saved">marked<xsl:if test="@marker">-<xsl:value-of select="@marker"/></xsl:if>.csv</xsl:variable>
    <header>
      <h1><xsl:apply-templates select="." mode="title"/></h1>
      <p>Enter goes to the next mark. Save gives you <code><xsl:value-of select="$saved"/></code>. Once that is
        in the results folder, the next <code>flockwork class</code> adds it to marks.csv.</p>
      <nav><a href="{$up}index.html">Back to the class</a></nav>
    </header>
    <div id="bar" class="card">
      <b id="count" role="status"/>
      <label><input type="checkbox" id="only"/> Only what is left</label>
      <input type="search" aria-label="Filter" placeholder="Filter: a name, id, section, team…"/>
      <span id="unsaved" class="hint"/>
      <button id="save" data-file="{$saved}">Save</button>
    </div>
    <main id="marking"><xsl:apply-templates select="card"/></main>
    <xsl:call-template name="scripts"><xsl:with-param name="own">marking.js</xsl:with-param></xsl:call-template>
  </xsl:template>

  <xsl:template match="card">
    <xsl:variable name="first" select="form[1]/student[1]"/>
    <article class="card">
      <div class="films"><xsl:apply-templates select="film"/></div>
      <div>
        <xsl:apply-templates select="form"/>
        <p class="about">
          <xsl:apply-templates select="$first" mode="groups"/>
          <!-- So that the filter finds a team by any member's section. -->
          <span hidden="hidden"><xsl:apply-templates select="(form/student)[position() > 1]" mode="groups"/></span>
          <xsl:apply-templates select="$first/code | $first/file"/>
        </p>
      </div>
    </article>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="film">
    <figure>
      <xsl:apply-templates select="." mode="player"/>
      <figcaption>
        <b><xsl:value-of select="@file"/></b>
        <xsl:if test="@is_extra"><xsl:text> </xsl:text><span class="tag">not asked for</span></xsl:if>
        <xsl:apply-templates select="." mode="whose-code"/>
        <xsl:choose>
          <xsl:when test=". != ''"><blockquote dir="auto"><xsl:value-of select="."/></blockquote></xsl:when>
          <xsl:otherwise><p class="hint">Its author wrote no comment in it.</p></xsl:otherwise>
        </xsl:choose>
        <xsl:if test="@number > 0">
          <p class="hint">In full, it is number <xsl:value-of select="@number"/> in
            <code>flockwork view playlist</code>.</p>
        </xsl:if>
      </figcaption>
    </figure>
  </xsl:template>

  <xsl:template match="form">
    <form autocomplete="off" data-work="{@work}">
      <h2>
        <xsl:for-each select="student">
          <xsl:if test="position() > 1">, </xsl:if>
          <span data-id="{@id}">
            <xsl:apply-templates select="." mode="link"/>
            <xsl:apply-templates select="decision"/>
          </span>
        </xsl:for-each>
        <xsl:text> </xsl:text>
        <span class="tag state"/>
      </h2>
      <xsl:apply-templates select="box"/>
      <label>Comment for the student<textarea name="comment" rows="2" dir="auto">
        <xsl:value-of select="comment"/>
      </textarea></label>
      <xsl:if test="../film">
        <label>
          <input type="checkbox" name="shortlist">
            <xsl:if test="student/@is_shortlisted"><xsl:attribute name="checked"/></xsl:if>
          </input>
          <xsl:text> Shortlist, to show in class</xsl:text>
        </label>
      </xsl:if>
    </form>
  </xsl:template>

  <xsl:template match="decision">
    <span data-column="{@column}" data-time="{@time}">
      <xsl:if test="@returned">
        <xsl:attribute name="data-returned"><xsl:value-of select="@returned"/></xsl:attribute>
      </xsl:if>
    </span>
  </xsl:template>

  <xsl:template match="box">
    <div class="box">
      <label>
        <xsl:value-of select="concat(@name, ' ')"/>
        <!-- A browser drops the comma from "0,5" in an input of the type "number". -->
        <input type="text" inputmode="decimal" name="{@name}" data-min="{@min}" data-max="{@max}" value="{@value}">
          <xsl:if test="@is_needed"><xsl:attribute name="data-needed"/></xsl:if>
        </input>
      </label>
      <xsl:if test="@out_of"> / <xsl:value-of select="@out_of"/></xsl:if>
      <xsl:if test="@summary">
        <p class="hint">
          <xsl:value-of select="concat('The grader: ', @summary, '.')"/>
          <xsl:if test="@points != ''"> With no mark, it earns <xsl:value-of select="@points"/>.</xsl:if>
        </p>
      </xsl:if>
      <xsl:for-each select="reason"><p class="reason"><xsl:value-of select="."/></p></xsl:for-each>
      <xsl:if test="@is_stale">
        <label class="stale">
          <input type="checkbox" name="stands {@name}" data-stands="{@name}"/>
          <xsl:text> This mark is older than the work. Tick if it stands.</xsl:text>
        </label>
      </xsl:if>
    </div>
  </xsl:template>
</xsl:stylesheet>
