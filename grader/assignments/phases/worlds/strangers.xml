<?xml version="1.0" encoding="UTF-8"?>
<!-- Three boids are drawn together, and then fall into line. -->
<world width="500" height="400" title="Strangers" debug="true">
  <defaults><flocker couzin="true" orient="50" attract="160" maxTurn="5"/></defaults>
  <flocker x="90" y="130" heading="-20" debug="true"/>
  <flocker x="100" y="290" heading="20"/>
  <flocker x="170" y="215" heading="0"/>
</world>
