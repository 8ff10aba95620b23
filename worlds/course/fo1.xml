<?xml version="1.0"?>
<!-- Clearance alone: a flocker steers round a rock. The sample run has 112 steps. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="500" height="500" debug="true">
  <flocker x="100" y="250" debug="true"
           clear="true" evade="false" align="false" center="false" follow="false"/>
  <rock x="300" y="250"/>
</world>
