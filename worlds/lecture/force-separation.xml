<?xml version="1.0" encoding="UTF-8"?>
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Separation: do not crowd"
       width="760" height="490" time="40" trails="14" seed="2"
       caption="Each boid steers away from any that is too close, and harder the closer it is. The crowd spreads out like a gas."
       try="Take the weight to 0, and they fly through one another. Then widen the radius."
       sliders="sw=0..4 (weight), separation=0..120 (radius)"
       plot="nearest">
  <defaults>
    <flocker r="85" g="98" b="120" size="18" speed="2" forwardMax="2" maxTurn="12" separation="60" sw="2"
             clear="false" align="false" center="false" follow="false"/>
  </defaults>
  <flocker count="44" x="380" y="245" within="90"/>
  <flocker x="380" y="245" r="215" g="50" b="40" debug="true"/>
</world>
