<?xml version="1.0" encoding="UTF-8"?>
<!-- index.html. index.c makes the data. A student has the columns of grades.csv, as pages.h describes. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="/grader/course/pages/course.xsl"/>

  <xsl:key name="student" match="student" use="@slug"/>
  <xsl:key name="same-finding" match="finding" use="concat(@part, ': ', @aspect, ': ', @title)"/>
  <xsl:key name="same-world" match="alike" use="concat(@file, ' ', @first)"/>

  <xsl:variable name="students" select="/course/student"/>
  <xsl:variable name="totals" select="$students/cell[@heading = 'total'][. != '']"/>
  <xsl:variable name="films" select="/course/work/film[@number > 0]"/>

  <xsl:template match="course" mode="title"><xsl:value-of select="@title"/>: the class</xsl:template>

  <xsl:template match="course" mode="body">
    <header>
      <h1><xsl:apply-templates select="." mode="title"/></h1>
      <p>
        <xsl:value-of select="concat('A class of ', count(student), ' from a ', @layout, ', graded out of ', @out_of)"/>
        <xsl:text> with</xsl:text>
        <xsl:if test="not(@has_hidden_probes)">out</xsl:if>
        <xsl:value-of select="concat(' hidden probes. ', @terms)"/>
      </p>
      <nav>
        <a href="#mistakes">What to teach again</a>
        <a href="#students">Students</a>
        <a href="#similar">Similar work</a>
        <xsl:if test="$films"><a href="#stories">Stories</a></xsl:if>
        <a href="marking.html">Mark by hand</a>
        <a href="grades.csv">grades.csv</a>
      </nav>
    </header>
    <main>
      <xsl:call-template name="tiles"/>
      <xsl:call-template name="attention"/>
      <xsl:call-template name="markers"/>
      <div class="halves">
        <section id="distribution" class="card">
          <h2>Totals</h2>
          <ol class="bins"><xsl:call-template name="bins"/></ol>
        </section>
        <xsl:call-template name="parts"/>
      </div>
      <xsl:call-template name="mistakes"/>
      <xsl:call-template name="students"/>
      <xsl:call-template name="similar"/>
      <xsl:call-template name="stories"/>
    </main>
    <xsl:call-template name="scripts"><xsl:with-param name="own">index.js</xsl:with-param></xsl:call-template>
  </xsl:template>

  <!-- ==== The class at a glance ==== -->

  <xsl:template name="tiles">
    <dl class="tiles">
      <xsl:for-each select="(@median | @mean)[. != '']">
        <div title="Of the {../@totals} with a total, in a class of {count($students)}">
          <dt><xsl:value-of select="concat(name(), ' of ', ../@totals, ' total')"/><xsl:if test="../@totals > 1">s</xsl:if></dt>
          <dd><xsl:value-of select="."/></dd>
        </div>
      </xsl:for-each>
      <xsl:for-each select="status">
        <xsl:call-template name="tile">
          <xsl:with-param name="title" select="string()"/>
          <xsl:with-param name="who" select="$students[@status = current()]"/>
          <xsl:with-param name="tone"><xsl:if test="@is_bad">bad</xsl:if></xsl:with-param>
        </xsl:call-template>
      </xsl:for-each>
      <xsl:call-template name="tile">
        <xsl:with-param name="title">late</xsl:with-param>
        <xsl:with-param name="who" select="student[@late]"/>
      </xsl:call-template>
      <xsl:call-template name="tile">
        <xsl:with-param name="title"><a href="marking.html">unmarked</a></xsl:with-param>
        <xsl:with-param name="who" select="student[@unmarked]"/>
        <xsl:with-param name="tone">warn</xsl:with-param>
      </xsl:call-template>
    </dl>
  </xsl:template>

  <xsl:template name="tile">
    <xsl:param name="title"/>
    <xsl:param name="who"/>
    <xsl:param name="tone"/>
    <div class="{$tone}">
      <xsl:if test="not($who)"><xsl:attribute name="class">none</xsl:attribute></xsl:if>
      <dt><xsl:copy-of select="$title"/></dt>
      <dd><xsl:value-of select="count($who)"/></dd>
    </div>
  </xsl:template>

  <xsl:template name="attention">
    <xsl:variable name="count" select="count(warning | student[@needs_look])"/>
    <xsl:if test="$count > 0">
      <details id="attention" class="card">
        <xsl:if test="$count &lt;= 12"><xsl:attribute name="open"/></xsl:if>
        <summary><h2>To look at (<xsl:value-of select="$count"/>)</h2></summary>
        <ul>
          <xsl:for-each select="warning"><li><xsl:value-of select="."/></li></xsl:for-each>
          <!-- The worst status comes first. -->
          <xsl:for-each select="status">
            <xsl:sort select="position()" data-type="number" order="descending"/>
            <xsl:for-each select="$students[@needs_look and @status = current()]">
              <li>
                <a href="{@feedback}"><bdi><xsl:value-of select="@label"/></bdi></a>
                <xsl:text>:</xsl:text>
                <xsl:call-template name="tag">
                  <xsl:with-param name="when" select="not(@is_graded)"/>
                  <xsl:with-param name="text" select="@status"/>
                  <xsl:with-param name="tone">bad</xsl:with-param>
                </xsl:call-template>
                <xsl:value-of select="concat(' ', @notes)"/>
              </li>
              <xsl:text>&#10;</xsl:text>
            </xsl:for-each>
          </xsl:for-each>
        </ul>
      </details>
    </xsl:if>
  </xsl:template>

  <xsl:template name="markers">
    <xsl:if test="marker">
      <section id="markers" class="card">
        <h2>Markers</h2>
        <p>
          <xsl:for-each select="marker">
            <xsl:if test="position() > 1"> · </xsl:if>
            <a href="{@page}"><xsl:value-of select="."/></a>
            <xsl:value-of select="concat(' has ', count($students[@unmarked and @marker = current()]), ' unmarked')"/>
          </xsl:for-each>
        </p>
      </section>
    </xsl:if>
  </xsl:template>

  <!-- A bin is a tenth of the points wide, and the eleventh has full marks and more. The bins from `bin`
       on are written once `most`, the height of the tallest, has been found in a first pass. -->
  <xsl:template name="bins">
    <xsl:param name="bin" select="0"/>
    <xsl:param name="most" select="1"/>
    <xsl:param name="is_measuring" select="true()"/>
    <xsl:variable name="from" select="@out_of * $bin div 10"/>
    <xsl:variable name="to" select="@out_of * ($bin + 1) div 10"/>
    <xsl:variable name="count"
                  select="count($totals[. + 0.001 >= $from and ($bin = 10 or . + 0.001 &lt; $to)])"/>
    <xsl:if test="not($is_measuring)">
      <li>
        <b><xsl:value-of select="$count"/></b>
        <i style="--part:{format-number($count div $most, '0.##')}"/>
        <span><xsl:value-of select="format-number($from, '0.##')"/><xsl:if test="$bin &lt; 10">+</xsl:if></span>
      </li>
    </xsl:if>
    <xsl:if test="$bin &lt; 10 or $is_measuring">
      <xsl:call-template name="bins">
        <xsl:with-param name="bin" select="($bin + 1) mod 11"/>
        <xsl:with-param name="most" select="$most + ($count > $most) * ($count - $most)"/>
        <xsl:with-param name="is_measuring" select="$is_measuring and $bin &lt; 10"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>

  <xsl:template name="parts">
    <xsl:variable name="graded" select="student[@is_graded]"/>
    <section id="parts" class="card">
      <h2>Who got each part right</h2>
      <table class="bars">
        <xsl:for-each select="student[1]/cell[@out_of > 0]">
          <xsl:variable name="right" select="count($graded/cell[@heading = current()/@heading][. >= @out_of])"/>
          <tr>
            <th><xsl:value-of select="@heading"/></th>
            <td>
              <xsl:if test="$graded"><i style="--part:{format-number($right div count($graded), '0.##')}"/></xsl:if>
            </td>
            <td><xsl:value-of select="concat($right, ' of ', count($graded))"/></td>
          </tr>
        </xsl:for-each>
      </table>
    </section>
  </xsl:template>

  <!-- ==== The students, grouped by what the grader found ==== -->

  <xsl:template name="mistakes">
    <xsl:variable name="kinds" select="student/finding[
      generate-id() = generate-id(key('same-finding', concat(@part, ': ', @aspect, ': ', @title))[1])]"/>
    <xsl:variable name="most">
      <xsl:for-each select="$kinds">
        <xsl:sort select="count(key('same-finding', concat(@part, ': ', @aspect, ': ', @title))/..)"
                  data-type="number" order="descending"/>
        <xsl:if test="position() = 1">
          <xsl:value-of select="count(key('same-finding', concat(@part, ': ', @aspect, ': ', @title))/..)"/>
        </xsl:if>
      </xsl:for-each>
    </xsl:variable>
    <section id="mistakes" class="card">
      <h2>What to teach again</h2>
      <p class="hint">
        <xsl:choose>
          <xsl:when test="$kinds">The commonest findings. Open one to see who has it.</xsl:when>
          <xsl:otherwise>The grader found no mistake in anyone's code.</xsl:otherwise>
        </xsl:choose>
      </p>
      <xsl:for-each select="$kinds">
        <xsl:sort select="count(key('same-finding', concat(@part, ': ', @aspect, ': ', @title))/..)"
                  data-type="number" order="descending"/>
        <xsl:sort select="concat(@part, ': ', @aspect, ': ', @title)"/>
        <xsl:if test="position() &lt;= 25">
          <xsl:apply-templates select="."><xsl:with-param name="most" select="$most"/></xsl:apply-templates>
        </xsl:if>
      </xsl:for-each>
      <xsl:if test="count($kinds) > 25">
        <p class="hint"><xsl:value-of select="count($kinds) - 25"/> rarer ones are only on the students' pages.</p>
      </xsl:if>
    </section>
  </xsl:template>

  <xsl:template match="finding">
    <xsl:param name="most"/>
    <xsl:variable name="who" select="key('same-finding', concat(@part, ': ', @aspect, ': ', @title))/.."/>
    <details>
      <summary>
        <b><xsl:value-of select="count($who)"/></b>
        <i style="--part:{format-number(count($who) div $most, '0.##')}"/>
        <span>
          <span class="tag"><xsl:value-of select="@part"/></span>
          <xsl:value-of select="concat(' ', @title, ' ')"/>
          <xsl:if test="@aspect"><span class="hint">· <xsl:value-of select="@aspect"/></span></xsl:if>
        </span>
      </summary>
      <p>
        <xsl:apply-templates select="$who" mode="link">
          <xsl:with-param name="between" select="' · '"/>
        </xsl:apply-templates>
      </p>
      <xsl:if test=". != ''"><p class="hint">The first of them is told: <q><xsl:value-of select="."/></q></p></xsl:if>
    </details>
  </xsl:template>

  <!-- ==== The table of students. Its columns are listed in columns.c. ==== -->

  <xsl:template name="students">
    <section id="students" class="card">
      <div class="heading">
        <h2>Students</h2>
        <input type="search" aria-label="Filter the students" placeholder="Filter: a name, section, team, late…"/>
      </div>
      <table>
        <thead><xsl:apply-templates select="student[1]" mode="row"><xsl:with-param name="is_head" select="true()"/></xsl:apply-templates></thead>
        <tbody><xsl:apply-templates select="student" mode="row"/></tbody>
      </table>
      <p class="hint">A heading sorts. A name opens the student's feedback.
        <span class="manual">Underlined</span> marks are from marks.csv.</p>
    </section>
  </xsl:template>

  <!-- A part that is worth nothing is left out. The name, the id and the total come first, then the penalty,
       the other numbers, the other text and the notes. -->
  <xsl:template match="student" mode="row">
    <xsl:param name="is_head"/>
    <tr>
      <xsl:for-each select="cell[not(@out_of = 0)]">
        <xsl:sort select="number(position() > 3 and not(contains(@heading, '_penalty')))"/>
        <xsl:sort select="(position() > 3 and not(@number)) + (@heading = 'notes')"/>
        <xsl:choose>
          <xsl:when test="$is_head"><xsl:apply-templates select="." mode="heading"/></xsl:when>
          <xsl:otherwise><xsl:apply-templates select="."/></xsl:otherwise>
        </xsl:choose>
      </xsl:for-each>
    </tr>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="cell" mode="heading">
    <th>
      <xsl:if test="@number">
        <xsl:attribute name="class">number<xsl:if test="@heading != 'total'"> part</xsl:if></xsl:attribute>
      </xsl:if>
      <xsl:if test="@out_of">
        <xsl:attribute name="title">out of <xsl:value-of select="@out_of"/></xsl:attribute>
      </xsl:if>
      <button><xsl:value-of select="translate(@heading, '_', ' ')"/></button>
    </th>
  </xsl:template>

  <xsl:template match="cell"><td><xsl:value-of select="."/></td></xsl:template>

  <xsl:template match="cell[@number]" priority="1">
    <xsl:variable name="is_penalty" select="@heading = 'late_penalty' and . > 0"/>
    <td>
      <xsl:attribute name="class">
        <xsl:text>number</xsl:text>
        <xsl:if test="@heading = 'total'"> total</xsl:if>
        <xsl:if test="@manual"> manual</xsl:if>
        <xsl:if test="$is_penalty or (. > 0 and . &lt; @out_of)"> partly</xsl:if>
        <xsl:if test=". = 0 and @out_of"> nothing</xsl:if>
      </xsl:attribute>
      <xsl:if test="$is_penalty">-</xsl:if>
      <xsl:value-of select="."/>
    </td>
  </xsl:template>

  <xsl:template match="cell[@heading = 'name']">
    <th scope="row"><xsl:apply-templates select=".." mode="link"/></th>
  </xsl:template>

  <xsl:template match="cell[@heading = 'id']">
    <td><xsl:value-of select="."/><xsl:apply-templates select=".." mode="groups"/></td>
  </xsl:template>

  <xsl:template match="cell[@heading = 'status']">
    <td>
      <span class="tag">
        <xsl:if test=". = 'graded'"><xsl:attribute name="class">hint</xsl:attribute></xsl:if>
        <xsl:if test=". = /course/status[@is_bad]"><xsl:attribute name="class">tag bad</xsl:attribute></xsl:if>
        <xsl:value-of select="."/>
      </span>
      <xsl:call-template name="tag">
        <xsl:with-param name="when" select="../@late"/>
        <xsl:with-param name="text">
          <xsl:if test="../@days_late = 1">1 day </xsl:if>
          <xsl:if test="../@days_late > 1"><xsl:value-of select="../@days_late"/> days </xsl:if>
          <xsl:text>late</xsl:text>
        </xsl:with-param>
        <xsl:with-param name="tone">late</xsl:with-param>
      </xsl:call-template>
      <xsl:call-template name="tag">
        <xsl:with-param name="when" select="../@grace_days_used"/>
        <xsl:with-param name="text" select="concat(../@grace_days_used, ' of grace')"/>
      </xsl:call-template>
      <xsl:if test="../@is_extended"><xsl:text> </xsl:text><span class="tag">extended</span></xsl:if>
      <xsl:if test="../@unmarked"><xsl:text> </xsl:text><span class="tag">unmarked</span></xsl:if>
    </td>
  </xsl:template>

  <xsl:template match="cell[@heading = 'notes']">
    <td class="notes">
      <xsl:if test="../@extensions">
        <span class="tag good">extensions</span>
        <xsl:value-of select="concat(' ', ../@extensions, '. ')"/>
      </xsl:if>
      <xsl:value-of select="."/>
      <xsl:apply-templates select="../file"/>
    </td>
  </xsl:template>

  <!-- ==== Similar work, and the stories ==== -->

  <xsl:template name="similar">
    <section id="similar" class="card">
      <h2>Similar work</h2>
      <p class="hint">
        <xsl:choose>
          <xsl:when test="pair">For a person to look at; the starter and what much of the class wrote are left out.</xsl:when>
          <xsl:otherwise>No pair of programs stands out.</xsl:otherwise>
        </xsl:choose>
        Right answers to this task resemble each other, so this is no proof of anything, and it costs no points.
      </p>
      <table class="pairs">
        <xsl:for-each select="pair">
          <tr>
            <td><bdi><xsl:value-of select="key('student', @first)/@label"/></bdi></td>
            <td><bdi><xsl:value-of select="key('student', @second)/@label"/></bdi></td>
            <td><xsl:apply-templates select="." mode="words"/></td>
            <td><a href="{@page}">compare</a></td>
          </tr>
        </xsl:for-each>
      </table>
      <xsl:if test="@pairs > count(pair)">
        <p class="hint">similar.csv has <xsl:value-of select="@pairs - count(pair)"/> more.</p>
      </xsl:if>
      <ul id="alike">
        <xsl:for-each select="alike[generate-id() = generate-id(key('same-world', concat(@file, ' ', @first))[1])]">
          <li>
            <span class="tag"><xsl:value-of select="@file"/></span>
            <xsl:text> is alike for </xsl:text>
            <xsl:apply-templates select="key('student', @first)" mode="link"/>
            <xsl:for-each select="key('same-world', concat(@file, ' ', @first))">
              <xsl:text> · </xsl:text>
              <xsl:apply-templates select="key('student', @second)" mode="link"/>
              <span class="hint"> (<xsl:value-of select="@percent"/>%)</span>
            </xsl:for-each>
          </li>
        </xsl:for-each>
      </ul>
    </section>
  </xsl:template>

  <xsl:template name="stories">
    <xsl:if test="$films">
      <section id="stories" class="card">
        <h2>Stories</h2>
        <p class="hint">The first moments of each. To show them in full, with their numbers, run
          <code>flockwork view playlist</code> in this folder; <code>shortlist</code> has those that you tick in
          <a href="marking.html">marking</a>.</p>
        <div class="gallery"><xsl:apply-templates select="$films"/></div>
      </section>
    </xsl:if>
  </xsl:template>

  <xsl:template match="film">
    <xsl:variable name="authors" select="key('student', ../author)"/>
    <figure>
      <xsl:apply-templates select="." mode="player"/>
      <figcaption>
        <span class="hint"><xsl:value-of select="concat(@number, ' ')"/></span>
        <xsl:apply-templates select="$authors" mode="link"/>
        <xsl:call-template name="tag">
          <xsl:with-param name="when" select="@is_extra"/>
          <xsl:with-param name="text" select="@file"/>
        </xsl:call-template>
        <xsl:apply-templates select="." mode="whose-code"/>
        <xsl:if test="$authors/@is_shortlisted"><xsl:text> </xsl:text><span class="tag good">shortlist</span></xsl:if>
      </figcaption>
    </figure>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>
</xsl:stylesheet>
