<?xml version="1.0" encoding="UTF-8"?>
<!-- The contest's arena for a kind that eats lights. Every entry gets a copy of the flock.
     Its settings are such that the five forces do better than heading for the closest light. -->
<world width="960" height="600" regrow="0.16" food-cap="12" trails="14">
  <rock count="14" size="36" r="110" g="115" b="125"/>
  <light count="10"/>
  <flocker count="5" maxTurn="15" clearance="45" cone="100" separation="80" detection="200"
           ow="14" sw="2.5" aw="1" cw="1" lw="8"/>
  <reactive-predator count="1" forwardMax="4.4" maxTurn="3.5" size="20"/>
  <model-predator count="1" forwardMax="4.4" maxTurn="3.5" size="20"/>
</world>
