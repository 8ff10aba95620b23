<?xml version="1.0" encoding="UTF-8"?>
<!-- The pursuer steers for where the runner will be, and so cuts the corner. -->
<world width="760" height="480" title="Pursue" debug="true">
  <flocker x="330" y="370" heading="-90" speed="2" forwardMax="4.5" maxTurn="180" accelMax="10" decelMax="10"
           pursues="true" horizon="60" debug="true"/>
  <runner x="210" y="150" speed="3.5"/>
</world>
