<?xml version="1.0" encoding="UTF-8"?>
<!-- With no predator about, it strolls from each light to the closest one that is left. -->
<world width="760" height="480" title="Picnic" debug="true">
  <flocker x="110" y="300" speed="0" forwardMax="5" maxTurn="25" accelMax="2" decelMax="5" debug="true"/>
  <light x="230" y="220"/>
  <light x="360" y="290"/>
  <light x="490" y="170"/>
  <light x="640" y="250"/>
</world>
