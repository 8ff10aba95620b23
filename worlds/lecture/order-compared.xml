<?xml version="1.0" encoding="UTF-8"?>
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="The same start, with alignment and without"
       width="560" height="660" time="25" trails="12" seed="9"
       caption="Every bird began in the same place on both sides. One number makes the difference between a flock and a crowd."
       try="The slider moves only the left side. How little alignment will keep it in order?"
       sliders="aw=0..4"
       plot="polarisation" versus="aw=0">
  <defaults>
    <flocker r="30" g="110" b="200" size="20" speed="3" forwardMax="3" maxTurn="10" separation="24" detection="70"
             sw="2" aw="3" cw="0.5"/>
  </defaults>
  <flocker count="100"/>
</world>
