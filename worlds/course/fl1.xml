<?xml version="1.0"?>
<!-- All five forces: a flock passes a rock to a light. The sample run has 111 steps. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="500" height="500" debug="true">
  <defaults>
    <flocker debug="true"/>
  </defaults>
  <flocker x="100" y="100"/>
  <flocker x="150" y="130"/>
  <flocker x="100" y="160"/>
  <rock x="270" y="100"/>
  <light x="350" y="100"/>
</world>
