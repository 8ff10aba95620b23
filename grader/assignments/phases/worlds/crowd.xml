<?xml version="1.0" encoding="UTF-8"?>
<!-- Only repulsion: the other two zones have no width. -->
<world width="400" height="300" title="Crowd" debug="true">
  <defaults><flocker couzin="true" repel="40" orient="0" attract="0" maxTurn="8"/></defaults>
  <flocker x="120" y="135" debug="true"/>
  <flocker x="135" y="152"/>
  <flocker x="116" y="166"/>
</world>
