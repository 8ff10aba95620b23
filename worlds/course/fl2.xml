<?xml version="1.0"?>
<!-- A hunt: a predator cuts off a flock. The sample run has 131 steps. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="500" height="500" debug="true">
  <flocker x="140" y="100"/>
  <flocker x="130" y="70"/>
  <flocker x="150" y="130"/>
  <flocker x="140" y="180"/>
  <flocker x="180" y="110" debug="true"/>
  <flocker x="160" y="80"/>
  <flocker x="180" y="140"/>
  <flocker x="110" y="190"/>
  <model-predator x="299" y="300" heading="90"/>
  <rock x="241" y="50"/>
  <rock x="241" y="70"/>
  <rock x="241" y="90"/>
  <light x="333" y="275"/>
</world>
