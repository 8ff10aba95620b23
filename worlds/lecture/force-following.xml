<?xml version="1.0" encoding="UTF-8"?>
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Following: head for the closest light"
       width="760" height="490" time="45" trails="40" seed="7" boundary="bounce" regrow="0.04" food-cap="6"
       caption="Nobody follows anybody, and yet they bunch up. They only want the same thing."
       try="Let them turn less. They begin to circle a light that they cannot reach."
       sliders="lw=0..4 (weight), maxTurn=1..21 (sharpest turn)"
       plot="lights_eaten">
  <defaults>
    <flocker r="85" g="98" b="120" size="20" speed="3" forwardMax="3" maxTurn="10" lw="2"
             clear="false" evade="false" align="false" center="false"/>
    <light size="20"/>
  </defaults>
  <light count="6"/>
  <flocker count="11"/>
  <flocker x="60" y="245" r="215" g="50" b="40" debug="true"/>
</world>
