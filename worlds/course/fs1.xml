<?xml version="1.0"?>
<!-- Separation alone: two flockers move apart. The sample run has 152 steps. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="500" height="500" debug="true">
  <defaults>
    <flocker debug="true" separation="100"
             clear="false" evade="true" align="false" center="false" follow="false"/>
  </defaults>
  <flocker x="100" y="250"/>
  <flocker x="100" y="200"/>
</world>
