<?xml version="1.0" encoding="UTF-8"?>
<!-- All four at once. Purple flockers arrive at lights, the blue one pursues them, and all of them
     wander a little and evade the predator. -->
<world width="760" height="480" title="Meadow" regrow="0.02">
  <defaults>
    <flocker speed="2" forwardMax="4" maxTurn="180" accelMax="10" decelMax="10" evades="true" wanders="true"
             reach="1" circle="0.8"/>
  </defaults>
  <flocker x="140" y="120" arrives="true" debug="true"/>
  <flocker x="620" y="380" heading="180" arrives="true"/>
  <flocker x="400" y="420" heading="-90" pursues="true" forwardMax="3" r="40" g="120" b="190"/>
  <reactive-predator x="640" y="80" heading="160" forwardMax="2" maxTurn="2"/>
  <light x="330" y="190"/>
  <light x="470" y="300"/>
  <light x="180" y="370"/>
</world>
