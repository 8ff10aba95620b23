<?xml version="1.0" encoding="UTF-8"?>
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="How much alignment makes order?"
       width="900" height="580" time="16.667" trails="12" seed="9"
       caption="Polarisation is 0 for a crowd that heads every way, and 1 for a flock that heads one way."
       try="Press ↑, and give the plot ten seconds. Repeat it. How little alignment is enough?"
       sliders="aw=0..0.4"
       plot="polarisation">
  <defaults>
    <flocker r="30" g="110" b="200" size="16" speed="3" forwardMax="3" maxTurn="10" separation="24" detection="70"
             sw="2" aw="0" cw="0"/>
  </defaults>
  <flocker count="160"/>
</world>
