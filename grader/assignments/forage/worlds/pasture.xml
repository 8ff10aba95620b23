<?xml version="1.0" encoding="UTF-8"?>
<!-- A slow predator among grazers. Each of them is in a state of its own. -->
<world width="760" height="480" title="Pasture" regrow="0.08">
  <defaults>
    <flocker speed="0" forwardMax="5" maxTurn="25" accelMax="2" decelMax="5"/>
  </defaults>
  <flocker x="300" y="220" debug="true"/>
  <flocker x="120" y="100" heading="40"/>
  <flocker x="620" y="120" heading="150"/>
  <flocker x="200" y="390" heading="-30"/>
  <flocker x="560" y="380" heading="-120"/>
  <flocker x="450" y="90" heading="90"/>
  <reactive-predator x="440" y="270" heading="180" forwardMax="1.5" maxTurn="3"/>
  <light x="380" y="240"/>
  <light x="180" y="180"/>
  <light x="540" y="200"/>
  <light x="300" y="340"/>
  <light x="660" y="320"/>
  <light x="340" y="100"/>
</world>
