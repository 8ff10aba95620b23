<?xml version="1.0" encoding="UTF-8"?>
<!-- Your flockers live, breed and die in the dish. They starve without lights, and each child
     inherits its parent's five weights with small changes, and its colour. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Life in the dish"
       width="600" height="600" boundary="dish" time="33.333"
       regrow="0.15" food-cap="25" click="food"
       backdrop="microscope" trails="30" fade-in="30">
  <defaults>
    <rock size="36" shape="ball"/>
    <light r="235" g="140" b="40"/>
    <flocker life="true" cap="150" forwardMax="3" maxTurn="12" sight="150"
             clearance="60" separation="20" detection="70" ow="5" aw="3" cw="3" lw="5"/>
  </defaults>
  <rock x="200" y="230"/>
  <rock x="410" y="260"/>
  <rock x="290" y="420"/>
  <light count="25"/>
  <flocker count="14" r="150" g="0" b="150"/>
  <flocker count="14" r="0" g="80" b="170"/>
  <flocker count="14" r="0" g="95" b="75"/>
</world>
