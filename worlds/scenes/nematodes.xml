<?xml version="1.0" encoding="UTF-8"?>
<!-- Worms under a microscope. A click drops an obstacle, and food makes a worm faster. -->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" title="Nematodes"
       width="440" height="440" boundary="dish" time="33.333"
       regrow="0.02" food-cap="5" click="rock"
       backdrop="microscope" trails="130" fade-in="45"
       caption="The same three rules move these worms. Only the body is new, and the wish for food."
       try="Click in the dish to drop an obstacle, or take alignment to 0."
       sliders="sw, aw, cw"
       plot="polarisation">
  <defaults>
    <rock size="30" shape="ball"/>
    <light size="12" r="235" g="140" b="40"/>
    <nematode separation="25" align-radius="40" cohere-radius="50"/>
  </defaults>
  <nematode count="52"/>
</world>
