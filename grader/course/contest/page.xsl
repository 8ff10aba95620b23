<?xml version="1.0" encoding="UTF-8"?>
<!-- The contest's index.html. page.c makes the data. Each column of standings.csv is an attribute of an entry. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="/src/template/page.xsl"/>

  <xsl:template match="course" mode="title"><xsl:value-of select="@title"/>: the contest</xsl:template>
  <xsl:template match="course" mode="class">course contest</xsl:template>

  <xsl:template match="course" mode="body">
    <header>
      <h1><xsl:apply-templates select="." mode="title"/></h1>
      <p><xsl:value-of select="count(entry)"/> flocks competed for <xsl:value-of select="@prizes"/>, in
        <xsl:value-of select="@matches"/> matches. In every match, each flock starts once from each place.</p>
    </header>
    <nav>
      <a href="#standings">Standings</a>
      <xsl:if test="show[not(@is_final)]"><a href="#replays">The best matches</a></xsl:if>
      <a href="standings.csv">standings.csv</a>
    </nav>
    <main>
      <xsl:apply-templates select="show[@is_final]"/>
      <section class="card" id="standings">
        <h2>Standings</h2>
        <p class="hint">A rating is the percentage of the <xsl:value-of select="@prizes"/> that a flock would take
          in a match, on average over the field. The ranges show, with 95% confidence, how far luck could have moved
          it: where two overlap widely, their order is not settled.
          <xsl:if test="@play_off > 0">The best <xsl:value-of select="@play_off"/> also all played each other.</xsl:if>
        </p>
        <table>
          <thead>
            <tr>
              <th class="number">Rank</th>
              <th>Flock</th>
              <th class="number">Rating</th>
              <th>Its range, from 0 to 100</th>
              <th class="number">Could rank</th>
              <th class="number">Won–drawn–lost</th>
              <th class="number">Taken : conceded</th>
            </tr>
          </thead>
          <tbody><xsl:apply-templates select="entry"/></tbody>
        </table>
      </section>
      <div class="halves" id="replays"><xsl:apply-templates select="show[not(@is_final)]"/></div>
    </main>
    <script><xsl:value-of select="document('/grader/course/contest/page.js')"/></script>
  </xsl:template>

  <xsl:template match="entry">
    <tr>
      <td class="number total"><xsl:value-of select="@rank"/></td>
      <th scope="row">
        <bdi><xsl:value-of select="@name"/></bdi>
        <xsl:if test="@note">
          <xsl:text> </xsl:text>
          <span class="tag">
            <xsl:if test="@forfeited > 0"><xsl:attribute name="class">tag bad</xsl:attribute></xsl:if>
            <xsl:value-of select="@note"/>
          </span>
        </xsl:if>
      </th>
      <td class="number total"><xsl:value-of select="format-number(@rating, '0.0')"/></td>
      <td class="range" title="{@rating_low} to {@rating_high}"
          style="--low:{@rating_low}%;--high:{@rating_high}%;--at:{@rating}%"><i/></td>
      <td class="number">
        <xsl:value-of select="@best_rank"/>
        <xsl:if test="@worst_rank != @best_rank"> to <xsl:value-of select="@worst_rank"/></xsl:if>
      </td>
      <td class="number"><xsl:value-of select="concat(@won, '–', @drawn, '–', @lost)"/></td>
      <td class="number"><xsl:value-of select="concat(@taken, ' : ', @conceded)"/></td>
    </tr>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="show">
    <section class="card show" aria-label="{@title}">
      <xsl:if test="@is_final"><xsl:attribute name="id">final</xsl:attribute></xsl:if>
      <h2><xsl:value-of select="@title"/></h2>
      <ul>
        <xsl:for-each select="side">
          <li style="--side:{@color}">
            <bdi><xsl:value-of select="."/></bdi>
            <b>0</b>
            <xsl:if test="@forfeit != ''"><small>forfeits: <xsl:value-of select="@forfeit"/></small></xsl:if>
          </li>
        </xsl:for-each>
      </ul>
      <div class="stage"><canvas role="img" aria-label="The arena"/><p role="status"/></div>
      <p class="legend">
        <xsl:variable name="tracks" select="game[1]/track"/>
        <xsl:for-each select="$tracks[@side &lt; 0][@is = 'light'][1]">
          <span data-is="light" data-color="{@color}"><canvas/>Light<xsl:if test="/course/@prizes = 'lights'">: one point</xsl:if></span>
        </xsl:for-each>
        <xsl:for-each select="$tracks[@side &lt; 0][@is = 'boid'][1]">
          <span data-is="boid" data-color="{@color}"><canvas/>Prey<xsl:if test="/course/@prizes = 'prey'">: one point</xsl:if></span>
        </xsl:for-each>
        <xsl:for-each select="$tracks[@side &lt; 0][@is = 'predator'][1]">
          <span data-is="predator" data-color="{@color}"><canvas/>Predator</span>
        </xsl:for-each>
        <xsl:for-each select="$tracks[@side &lt; 0][@is = 'rock'][1]">
          <span data-is="rock" data-color="{@color}"><canvas/>Rock</span>
        </xsl:for-each>
      </p>
      <div class="controls">
        <button class="play">Play</button>
        <input type="range" aria-label="Time in the match" value="0"/>
        <span/>
        <button class="full">Full screen</button>
      </div>
      <script type="application/json">[<xsl:apply-templates select="game"/>]</script>
    </section>
  </xsl:template>

  <!-- The recording that page.js plays, as JSON. None of it is a student's text. -->
  <xsl:template match="game">
    <xsl:if test="position() > 1">,</xsl:if>
    {<xsl:apply-templates select="@*"/>
    "prizes": [<xsl:apply-templates select="prize"/>],
    "agents": [<xsl:apply-templates select="track"/>]}
  </xsl:template>

  <xsl:template match="prize">
    <xsl:if test="position() > 1">,</xsl:if>[<xsl:value-of select="concat(@step, ',', @side)"/>]</xsl:template>

  <xsl:template match="track">
    <xsl:if test="position() > 1">,</xsl:if>
    {<xsl:apply-templates select="@*"/>"path":[<xsl:value-of select="."/>]}</xsl:template>

  <xsl:template match="@*">"<xsl:value-of select="name()"/>":<xsl:value-of select="."/>,</xsl:template>
  <xsl:template match="@is | @color">"<xsl:value-of select="name()"/>":"<xsl:value-of select="."/>",</xsl:template>
</xsl:stylesheet>
