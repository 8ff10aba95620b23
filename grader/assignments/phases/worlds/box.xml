<?xml version="1.0" encoding="UTF-8"?>
<!-- Vicsek's own experiment: four boids to each square of one radius, which move 0.03 of it in a step. -->
<world width="250" height="250" title="Box">
  <flocker count="100" size="8" vicsek="true" noisy="true" noise="60" speed="1.5" forwardMax="1.5" maxTurn="360"/>
</world>
