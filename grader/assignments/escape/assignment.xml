<?xml version="1.0" encoding="UTF-8"?>
<assignment name="escape" title="The way home" steers="flocker">
  <trial name="stuck" world="stuck" steps="1200" measure="food_home" from="4.5" points="50"/>
  <trial name="maze" world="maze" steps="2000" measure="food_home" from="4.5" points="50"/>
  <sample name="wall" steps="170"/>
</assignment>
