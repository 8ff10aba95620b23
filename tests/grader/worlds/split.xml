<!-- Six flockers head for a light, with a rock square in their way. -->
<world width="640" height="420">
  <defaults>
    <flocker separation="40" cw="4" ow="4" clearance="100"/>
  </defaults>
  <flocker x="60" y="170"/>
  <flocker x="60" y="250"/>
  <flocker x="95" y="190"/>
  <flocker x="95" y="230"/>
  <flocker x="30" y="195"/>
  <flocker x="30" y="225"/>
  <rock x="230" y="210" size="30"/>
  <light x="345" y="210"/>
</world>
