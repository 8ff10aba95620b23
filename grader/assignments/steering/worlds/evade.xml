<?xml version="1.0" encoding="UTF-8"?>
<!-- The predator is fast but turns badly. The flocker waits until it is near, and then steps aside. -->
<world width="760" height="480" title="Evade" debug="true">
  <flocker x="330" y="250" heading="0" speed="0.5" forwardMax="4" maxTurn="180" accelMax="10" decelMax="10"
           evades="true" debug="true"/>
  <reactive-predator x="40" y="150" heading="8" speed="3.5" forwardMax="3.5" maxTurn="0.1"/>
</world>
