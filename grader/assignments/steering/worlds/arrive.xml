<?xml version="1.0" encoding="UTF-8"?>
<!-- It starts at full speed the wrong way, swings round, and slows down as it nears the light. -->
<world width="760" height="480" title="Arrive" debug="true">
  <flocker x="220" y="200" heading="-110" speed="4" forwardMax="4" maxTurn="180" accelMax="10" decelMax="10"
           arrives="true" max-force="0.15" debug="true"/>
  <light x="540" y="300"/>
</world>
