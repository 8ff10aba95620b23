<?xml version="1.0" encoding="UTF-8"?>
<!--
  A hawk dives on a flock. With its extensions on, a flocker that has a predator near forgets the
  flock, and flees away from it and out of its line. To compare: change with-extensions to false.
-->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="940" height="580"
       title="Scatter!" trails="20" seed="12" debug="true">
  <defaults>
    <flocker with-extensions="true" separation="28" detection="300" clearance="90" cw="3"
             r="0" g="140" b="160"/>
  </defaults>
  <flocker count="39"/>
  <flocker x="470" y="290" debug="true"/>
  <reactive-predator x="60" y="60" size="24" forwardMax="5.5" maxTurn="4" decelMax="0.05"
                     accelMax="0.05"/>
</world>
