<?xml version="1.0" encoding="UTF-8"?>
<!-- Three flockers start alike. Each has its own memory and its own luck, so their paths part. -->
<world width="760" height="480" title="Wander" debug="true">
  <defaults>
    <flocker speed="2" forwardMax="2" maxTurn="180" accelMax="10" decelMax="10" wanders="true" max-force="0.1"/>
  </defaults>
  <flocker x="120" y="240" debug="true"/>
  <flocker x="120" y="200"/>
  <flocker x="120" y="280"/>
</world>
