<?xml version="1.0" encoding="UTF-8"?>
<!-- With no zone of orientation, the flock keeps together and has no order. -->
<world width="800" height="800" title="Swarm" trails="12">
  <flocker count="40" x="400" y="400" within="100" size="12" speed="5" forwardMax="5"
           couzin="true" repel="8" orient="0" attract="160"
           noisy="true" noise="10" maxTurn="7" viewAngle="135"/>
</world>
