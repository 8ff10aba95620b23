<?xml version="1.0"?>
<!-- Alignment alone: a flocker falls in beside a runner. The sample run has 44 steps. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="500" height="500" debug="true">
  <defaults>
    <flocker debug="true" clear="false" evade="false" align="true" center="false" follow="false"/>
  </defaults>
  <flocker x="100" y="250" heading="50"/>
  <runner x="100" y="150" r="0" g="100" b="0"/>
</world>
