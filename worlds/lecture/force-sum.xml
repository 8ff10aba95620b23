<?xml version="1.0" encoding="UTF-8"?>
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="One decision: add the arrows"
       width="760" height="490" time="90" trails="20" seed="8" boundary="bounce" regrow="0.02" food-cap="1"
       caption="The red boid lays its forces tip to tail, and turns towards their sum. That is all of its thinking."
       try="Press Space, and then → for one step at a time. Ask the hall which way it will turn."
       sliders="aw=0..10, lw=0..10"
       plot="forces">
  <defaults>
    <flocker r="85" g="98" b="120" size="20" speed="3" forwardMax="3" separation="40" detection="150"
             clearance="110" ow="2" sw="2" aw="3" cw="2.5" lw="3"/>
    <rock size="40" r="95" g="90" b="85"/>
    <light size="20"/>
  </defaults>
  <rock x="330" y="190"/>
  <rock x="520" y="360"/>
  <light x="490" y="120"/>
  <flocker count="7" x="130" y="270" within="80" unison="0.9"/>
  <flocker x="190" y="260" r="215" g="50" b="40" debug="true"/>
</world>
