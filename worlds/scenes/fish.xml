<?xml version="1.0" encoding="UTF-8"?>
<!-- Two schools and some loners in a surging sea. Each seed gives another dive. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Fish"
       width="900" height="600" depth="420" boundary="bounce" time="16.667"
       surge="0.4" surge-period="360" backdrop="sea">
  <fish count="34" school="1" size="32" separation="34" forwardMax="2.2" maxTurn="2.5"
        r="250" g="205" b="60" x="250" y="250" z="150" within="130" within-z="80" unison="0.8"/>
  <fish count="26" school="2" size="42" separation="44" forwardMax="1.9" patience="620"
        r="120" g="200" b="250" x="650" y="350" z="230" within="150" within-z="90" heading="180" unison="0.8"/>
  <fish count="10" size="56" separation="80" r="255" g="120" b="50"/>
  <fish count="3" size="105" separation="120" clearance="110" forwardMax="1.2" maxTurn="0.9"
        max-climb="0.4" max-pitch="18" patience="900" r="150" g="130" b="200"
        x="450" y="300" z="260" within="220" within-z="80"/>
</world>
