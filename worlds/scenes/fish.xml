<?xml version="1.0" encoding="UTF-8"?>
<!-- Two schools and some loners in a surging sea. Each seed gives another dive. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Fish"
       width="1200" height="600" depth="520" boundary="bounce" time="16.667"
       surge="0.4" surge-period="360" backdrop="sea"
       caption="A fish chooses where it would like to go, and its body limits how it gets there. Two that meet both turn the same way."
       try="Drag the picture, or press Alt and an arrow, to swim round them. Then raise the surge."
       sliders="world.surge=0..2 (surge)"
       plot="nearest">
  <fish count="40" school="1" size="36" separation="48" viewAngle="30" forwardMax="2.2" maxTurn="2.5" patience="430"
        r="250" g="205" b="60" x="250" y="250" z="150" within="130" within-z="80" unison="0.8"/>
  <fish count="26" school="2" size="48" separation="58" viewAngle="30" forwardMax="1.9" patience="520"
        r="120" g="200" b="250" x="900" y="350" z="330" within="150" within-z="90" heading="180" unison="0.8"/>
  <fish count="10" size="62" separation="90" r="255" g="120" b="50"/>
  <fish count="3" size="120" separation="150" clearance="110" forwardMax="1.2" maxTurn="0.9"
        max-climb="0.4" max-pitch="18" patience="900" r="150" g="130" b="200"
        x="600" y="300" z="300" within-x="450" within-y="180" within-z="120"/>
</world>
