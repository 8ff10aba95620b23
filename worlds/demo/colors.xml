<?xml version="1.0" encoding="UTF-8"?>
<!--
  Three colours start mixed, and sort themselves. With its extensions on, a flocker aligns and
  centres with its own colour only, and keeps a wider berth from the rest. To compare:
  change with-extensions to false.
-->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="940" height="580"
       title="Birds of a feather" trails="20" seed="11" debug="true">
  <defaults>
    <flocker with-extensions="true" separation="28" detection="220" cw="3"/>
  </defaults>
  <flocker count="21" r="0" g="140" b="220"/>
  <flocker count="22" r="235" g="130" b="0"/>
  <flocker count="22" r="200" g="60" b="170"/>
  <flocker x="470" y="290" r="0" g="140" b="220" debug="true"/>
</world>
