<?xml version="1.0" encoding="UTF-8"?>
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Alignment: head the way your neighbours do"
       width="760" height="490" time="40" trails="20" seed="4"
       caption="Small groups agree first. Then they meet, and one direction wins, though nobody chose it."
       try="Shorten the radius, and press R to start again. Agreement takes much longer."
       sliders="aw=0..4 (weight), detection=0..200 (radius)"
       plot="polarisation">
  <defaults>
    <flocker r="85" g="98" b="120" size="18" speed="2.5" forwardMax="2.5" maxTurn="4" separation="0"
             detection="70" aw="2" clear="false" evade="false" center="false" follow="false"/>
  </defaults>
  <flocker count="59"/>
  <flocker x="380" y="245" r="215" g="50" b="40" debug="true"/>
</world>
