<?xml version="1.0"?>
<!-- Following alone: a flocker eats two lights. The sample run has 245 steps. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="500" height="500" debug="true">
  <defaults>
    <flocker debug="true" clear="false" evade="false" align="false" center="false" follow="true"/>
  </defaults>
  <flocker x="100" y="250" heading="50"/>
  <light x="350" y="150" r="100" g="200" b="100"/>
  <light x="400" y="400" r="200" g="100" b="100"/>
</world>
