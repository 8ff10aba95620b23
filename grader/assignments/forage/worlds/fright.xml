<?xml version="1.0" encoding="UTF-8"?>
<!-- A predator crosses its way to the light. It flees until it is safe, rests, and comes back. -->
<world width="760" height="480" title="Fright" debug="true">
  <flocker x="270" y="260" speed="0" forwardMax="5" maxTurn="25" accelMax="2" decelMax="5" debug="true"/>
  <light x="560" y="260"/>
  <reactive-predator x="415" y="170" heading="90" speed="1.6" forwardMax="1.6" maxTurn="0"/>
</world>
