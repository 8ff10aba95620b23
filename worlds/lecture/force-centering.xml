<?xml version="1.0" encoding="UTF-8"?>
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Centering: move towards your neighbours"
       width="760" height="490" time="40" trails="20" seed="5"
       caption="They gather into swarms that go nowhere. No boid can stop, so each overshoots the middle and circles back."
       try="Widen the radius until the swarms see one another, and merge."
       sliders="cw=0..4 (weight), detection=0..400 (radius)"
       plot="nearest">
  <defaults>
    <flocker r="85" g="98" b="120" size="18" speed="3" forwardMax="3" separation="0" detection="100" cw="2"
             clear="false" evade="false" align="false" follow="false"/>
  </defaults>
  <flocker count="59"/>
  <flocker x="380" y="245" r="215" g="50" b="40" debug="true"/>
</world>
