<?xml version="1.0" encoding="UTF-8"?>
<!-- A student's report. Its data is the grade's record (grader/record/record.h), and the few
     attributes that html.c adds to the root. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="/src/template/page.xsl"/>

  <!-- A part that is worth nothing is not assigned. -->
  <xsl:variable name="parts" select="/grade/part[@max_points + @left_to_person > 0]"/>

  <xsl:template match="grade" mode="head">
    <meta http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'; img-src data:"/>
  </xsl:template>

  <xsl:template match="grade" mode="title"><xsl:value-of select="@title"/> · flockwork</xsl:template>

  <!-- The class is on <main>, since the web page shows that element without the rest. -->
  <xsl:template match="grade" mode="body">
    <main class="report">
      <header>
        <div><p>flockwork</p><h1><xsl:value-of select="@title"/></h1></div>
        <p class="total"><xsl:value-of select="@total"/></p>
      </header>
      <xsl:if test="@comment != ''">
        <p class="note comment"><xsl:value-of select="@comment"/></p>
      </xsl:if>
      <xsl:if test="part"><xsl:call-template name="graded"/></xsl:if>
    </main>
  </xsl:template>

  <xsl:template name="graded">
    <nav aria-label="Points"><xsl:apply-templates select="$parts" mode="tile"/></nav>
    <xsl:for-each select="@extensions_found | note">
      <p class="note"><xsl:value-of select="."/></p>
    </xsl:for-each>
    <xsl:if test="@compiler_output != ''">
      <details>
        <xsl:if test="@code != 'compiled'"><xsl:attribute name="open"/></xsl:if>
        <summary><xsl:value-of select="@compiler_heading"/></summary>
        <pre><xsl:value-of select="@compiler_output"/></pre>
      </details>
    </xsl:if>
    <xsl:if test="@printed != ''">
      <details><summary>Your code printed</summary><pre><xsl:value-of select="@printed"/></pre></details>
    </xsl:if>
    <xsl:call-template name="group">
      <xsl:with-param name="heading">Your code</xsl:with-param>
      <xsl:with-param name="members" select="$parts[@kind = 'force' or @kind = 'deliberate']"/>
    </xsl:call-template>
    <xsl:call-template name="group">
      <xsl:with-param name="heading">Your code at work</xsl:with-param>
      <xsl:with-param name="members" select="$parts[@kind = 'trial']"/>
    </xsl:call-template>
    <xsl:call-template name="group">
      <xsl:with-param name="heading">Your worlds</xsl:with-param>
      <xsl:with-param name="members" select="$parts[@kind = 'world']"/>
    </xsl:call-template>
    <footer>Runs of the sample worlds carry no points: rounding makes two right runs drift apart.</footer>
  </xsl:template>

  <!-- What went wrong comes first. -->
  <xsl:template name="group">
    <xsl:param name="heading"/>
    <xsl:param name="members"/>
    <xsl:if test="$members">
      <h2 class="group"><xsl:value-of select="$heading"/></h2>
      <div class="cards">
        <xsl:apply-templates select="$members[not(@passed)]"/>
        <xsl:apply-templates select="$members[@passed]"/>
      </div>
    </xsl:if>
  </xsl:template>

  <xsl:template match="part" mode="tone">
    <xsl:choose>
      <xsl:when test="@left_to_person > 0">part</xsl:when>
      <xsl:when test="@passed">pass</xsl:when>
      <xsl:when test="@points > 0">part</xsl:when>
      <xsl:otherwise>fail</xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="part" mode="sign">
    <xsl:choose>
      <xsl:when test="@left_to_person > 0"><span class="sign" aria-label="not marked yet">…</span></xsl:when>
      <xsl:when test="@passed"><span class="sign" aria-label="passed">✓</span></xsl:when>
      <!-- A person's mark is neither right nor wrong. -->
      <xsl:when test="@is_marked and @points > 0"/>
      <xsl:otherwise><span class="sign" aria-label="failed">✗</span></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="part" mode="earned">
    <xsl:choose>
      <xsl:when test="@left_to_person > 0">?</xsl:when>
      <xsl:otherwise><xsl:value-of select="@points"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="part" mode="tile">
    <xsl:variable name="tone"><xsl:apply-templates select="." mode="tone"/></xsl:variable>
    <xsl:variable name="most" select="@max_points + @left_to_person"/>
    <a class="{$tone}" href="#{@name}">
      <xsl:value-of select="@name"/>
      <b><xsl:apply-templates select="." mode="earned"/><small> / <xsl:value-of select="$most"/></small></b>
      <i><i style="width:{round(100 * @points div $most)}%"/></i>
    </a>
  </xsl:template>

  <xsl:template match="part">
    <section id="{@name}">
      <xsl:attribute name="class">
        <xsl:apply-templates select="." mode="tone"/>
        <xsl:if test="finding or @fault"> wide</xsl:if>
      </xsl:attribute>
      <h2>
        <xsl:apply-templates select="." mode="sign"/>
        <xsl:value-of select="concat(@name, ' ')"/>
        <span class="points">
          <xsl:apply-templates select="." mode="earned"/> / <xsl:value-of select="@max_points + @left_to_person"/>
        </span>
      </h2>
      <p class="summary"><xsl:value-of select="@summary"/></p>
      <xsl:if test="@fault"><p class="finding"><xsl:value-of select="@fault"/></p></xsl:if>
      <xsl:apply-templates select="finding"/>
      <xsl:for-each select="remark"><p><xsl:value-of select="."/></p></xsl:for-each>
      <xsl:call-template name="figures"/>
    </section>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="finding">
    <article>
      <p class="finding">
        <span class="aspect"><xsl:value-of select="@aspect"/></span>
        <xsl:call-template name="with-code">
          <xsl:with-param name="text" select="concat(' ', @text)"/>
        </xsl:call-template>
      </p>
      <xsl:for-each select="line">
        <p class="line"><xsl:call-template name="place"/><code><xsl:value-of select="@text"/></code></p>
      </xsl:for-each>
      <xsl:for-each select="warning">
        <p class="warning"><xsl:call-template name="place"/><xsl:value-of select="@text"/></p>
      </xsl:for-each>
      <xsl:if test="@situation">
        <h3><xsl:value-of select="@situation"/></h3>
        <dl>
          <xsl:for-each select="row">
            <xsl:if test="@label != ''"><dt><xsl:value-of select="@label"/></dt></xsl:if>
            <dd class="{@label}"><xsl:value-of select="@text"/></dd>
          </xsl:for-each>
        </dl>
      </xsl:if>
      <xsl:call-template name="figures"/>
      <xsl:if test="@world">
        <p class="see">
          <xsl:text>Open </xsl:text>
          <a class="world" download="{@world_name}.xml" href="data:application/xml;base64,{@world}">this world</a>
          <span class="command"> in the window: <code><xsl:value-of select="@command"/></code></span>
        </p>
      </xsl:if>
    </article>
  </xsl:template>

  <!-- In the web page, this link goes to the line in the editor. -->
  <xsl:template name="place">
    <a data-file="{@file}" data-line="{@line}"><xsl:value-of select="concat(@file, ':', @line)"/></a>
    <xsl:text>: </xsl:text>
  </xsl:template>

  <xsl:template name="figures">
    <xsl:if test="figure">
      <div class="figures">
        <xsl:for-each select="figure">
          <figure>
            <xsl:apply-templates select="@svg" mode="svg"/>
            <figcaption><xsl:value-of select="@caption"/></figcaption>
          </figure>
        </xsl:for-each>
      </div>
    </xsl:if>
  </xsl:template>

  <!-- Names between backticks are code. -->
  <xsl:template name="with-code">
    <xsl:param name="text"/>
    <xsl:variable name="rest" select="substring-after($text, '`')"/>
    <xsl:choose>
      <xsl:when test="contains($rest, '`')">
        <xsl:value-of select="substring-before($text, '`')"/>
        <code><xsl:value-of select="substring-before($rest, '`')"/></code>
        <xsl:call-template name="with-code">
          <xsl:with-param name="text" select="substring-after($rest, '`')"/>
        </xsl:call-template>
      </xsl:when>
      <xsl:otherwise><xsl:value-of select="$text"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
