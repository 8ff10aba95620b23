<!-- Five flockers cross the field to supper, with a hunter behind them. -->
<world width="700" height="450">
  <flocker x="210" y="90" heading="20"/>
  <flocker x="240" y="150" heading="10"/>
  <flocker x="185" y="205"/>
  <flocker x="255" y="262" heading="-15"/>
  <flocker x="190" y="330" heading="-30"/>
  <reactive-predator x="20" y="30" forwardMax="2.5"/>
  <rock x="390" y="215" size="36"/>
  <light x="520" y="240"/>
</world>
