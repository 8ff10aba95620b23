<?xml version="1.0" encoding="UTF-8"?>
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Clearance: steer round what is in the way"
       width="760" height="490" time="45" trails="60" seed="6"
       caption="Only a rock inside the cone counts. The boid turns to the side that the rock is not on."
       try="Narrow the cone, or shorten it, until they hit the rocks."
       sliders="ow=0..4 (weight), cone=0..120 (cone in degrees), clearance=0..200 (cone length)"
       plot="forces">
  <defaults>
    <flocker r="85" g="98" b="120" size="20" speed="3" forwardMax="3" clearance="110" cone="45" ow="1"
             evade="false" align="false" center="false" follow="false"/>
    <rock size="40" r="95" g="90" b="85"/>
  </defaults>
  <rock x="150" y="110"/>
  <rock x="390" y="90"/>
  <rock x="620" y="140"/>
  <rock x="260" y="270"/>
  <rock x="520" y="300"/>
  <rock x="110" y="400"/>
  <rock x="380" y="420"/>
  <rock x="670" y="410"/>
  <flocker count="6"/>
  <flocker x="40" y="250" r="215" g="50" b="40" debug="true"/>
</world>
