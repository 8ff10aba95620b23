<?xml version="1.0"?>
<!-- Centering alone: a flocker joins three runners. The sample run has 99 steps. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="500" height="500" debug="true">
  <defaults>
    <flocker debug="true" clear="false" evade="false" align="false" center="true" follow="false"/>
  </defaults>
  <flocker x="100" y="250" heading="50"/>
  <runner x="100" y="150" r="0" g="100" b="0"/>
  <runner x="120" y="120" r="0" g="100" b="0"/>
  <runner x="90" y="160" r="0" g="100" b="0"/>
</world>
