<?xml version="1.0" encoding="UTF-8"?>
<!--
  Three classes hear that there is free pizza. It was the professor's.

  1. The rush. Following is all that matters, and the rows break around the columns.
  2. The feast. Each heads for its own closest bite, and the classes mix.
  3. The professor arrives, and the crowd bursts apart.
  4. With nothing left to eat, each finds its own class again, and keeps an eye out.

  Nobody is told any of this. One first year shows its forces; click on any other to see its own.
  Acts 3 and 4 use the reference's extensions: with-extensions="false" shows how they go without.
-->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="1200" height="720"
       title="Free pizza" time="45" trails="18" debug="true"
       caption="Three classes rush for the pizza, mingle, flee the professor and regroup. Nobody was told any of this."
       try="Ask the hall what the boids feel. Then press N to see the arrows that one of them really has."
       sliders="none"
       plot="none">
  <defaults>
    <flocker with-extensions="true" size="21" forwardMax="3.4" maxTurn="9" decelMax="0.05"
             accelMax="0.08" separation="30" detection="170" clearance="80" cone="80"
             ow="4" sw="2" aw="5" cw="3.5" lw="6"/>
    <rock size="18" r="150" g="145" b="160"/>
  </defaults>

  <!-- The columns of the hall -->
  <rock x="315" y="213"/>
  <rock x="600" y="90"/>
  <rock x="885" y="213"/>
  <rock x="315" y="507"/>
  <rock x="600" y="630"/>

  <!-- Crust -->
  <defaults><light size="20" r="205" g="130" b="55"/></defaults>
  <light x="772" y="360"/> <light x="771" y="380"/> <light x="767" y="400"/>
  <light x="762" y="419"/> <light x="754" y="437"/> <light x="744" y="455"/>
  <light x="732" y="471"/> <light x="718" y="485"/> <light x="703" y="498"/>
  <light x="686" y="509"/> <light x="668" y="518"/> <light x="649" y="525"/>
  <light x="630" y="529"/> <light x="610" y="532"/> <light x="590" y="532"/>
  <light x="570" y="529"/> <light x="551" y="525"/> <light x="532" y="518"/>
  <light x="514" y="509"/> <light x="497" y="498"/> <light x="482" y="485"/>
  <light x="468" y="471"/> <light x="456" y="455"/> <light x="446" y="437"/>
  <light x="438" y="419"/> <light x="433" y="400"/> <light x="429" y="380"/>
  <light x="428" y="360"/> <light x="429" y="340"/> <light x="433" y="320"/>
  <light x="438" y="301"/> <light x="446" y="283"/> <light x="456" y="265"/>
  <light x="468" y="249"/> <light x="482" y="235"/> <light x="497" y="222"/>
  <light x="514" y="211"/> <light x="532" y="202"/> <light x="551" y="195"/>
  <light x="570" y="191"/> <light x="590" y="188"/> <light x="610" y="188"/>
  <light x="630" y="191"/> <light x="649" y="195"/> <light x="668" y="202"/>
  <light x="686" y="211"/> <light x="703" y="222"/> <light x="718" y="235"/>
  <light x="732" y="249"/> <light x="744" y="265"/> <light x="754" y="283"/>
  <light x="762" y="301"/> <light x="767" y="320"/> <light x="771" y="340"/>

  <!-- Cheese -->
  <defaults><light size="17" r="255" g="205" b="60"/></defaults>
  <light x="600" y="381"/> <light x="582" y="370"/> <light x="582" y="350"/>
  <light x="600" y="339"/> <light x="637" y="382"/> <light x="622" y="397"/>
  <light x="578" y="397"/> <light x="563" y="382"/> <light x="563" y="338"/>
  <light x="578" y="323"/> <light x="622" y="323"/> <light x="637" y="338"/>
  <light x="656" y="392"/> <light x="642" y="410"/> <light x="622" y="421"/>
  <light x="558" y="410"/> <light x="544" y="392"/> <light x="536" y="371"/>
  <light x="544" y="328"/> <light x="558" y="310"/> <light x="578" y="299"/>
  <light x="642" y="310"/> <light x="656" y="328"/> <light x="664" y="349"/>
  <light x="687" y="360"/> <light x="684" y="383"/> <light x="662" y="422"/>
  <light x="644" y="435"/> <light x="623" y="444"/> <light x="577" y="444"/>
  <light x="556" y="435"/> <light x="538" y="422"/> <light x="516" y="383"/>
  <light x="513" y="360"/> <light x="516" y="337"/> <light x="538" y="298"/>
  <light x="556" y="285"/> <light x="577" y="276"/> <light x="623" y="276"/>
  <light x="644" y="285"/> <light x="662" y="298"/> <light x="684" y="337"/>
  <light x="694" y="414"/> <light x="681" y="433"/> <light x="644" y="460"/>
  <light x="623" y="467"/> <light x="577" y="467"/> <light x="556" y="460"/>
  <light x="506" y="414"/> <light x="496" y="394"/> <light x="492" y="349"/>
  <light x="496" y="326"/> <light x="519" y="287"/> <light x="536" y="272"/>
  <light x="600" y="251"/> <light x="623" y="253"/> <light x="664" y="272"/>
  <light x="681" y="287"/> <light x="704" y="326"/> <light x="708" y="349"/>
  <light x="731" y="360"/> <light x="713" y="426"/> <light x="700" y="444"/>
  <light x="645" y="483"/> <light x="623" y="489"/> <light x="577" y="489"/>
  <light x="555" y="483"/> <light x="534" y="473"/> <light x="487" y="426"/>
  <light x="477" y="405"/> <light x="471" y="337"/> <light x="477" y="315"/>
  <light x="516" y="260"/> <light x="534" y="247"/> <light x="600" y="229"/>
  <light x="623" y="231"/> <light x="684" y="260"/> <light x="700" y="276"/>
  <light x="729" y="337"/> <light x="750" y="371"/> <light x="746" y="394"/>
  <light x="739" y="416"/> <light x="729" y="437"/> <light x="716" y="455"/>
  <light x="700" y="472"/> <light x="682" y="486"/> <light x="661" y="497"/>
  <light x="640" y="505"/> <light x="617" y="509"/> <light x="594" y="510"/>
  <light x="571" y="507"/> <light x="549" y="501"/> <light x="528" y="492"/>
  <light x="509" y="479"/> <light x="492" y="464"/> <light x="477" y="446"/>
  <light x="466" y="427"/> <light x="457" y="405"/> <light x="452" y="383"/>
  <light x="450" y="360"/> <light x="452" y="337"/> <light x="457" y="315"/>
  <light x="466" y="293"/> <light x="477" y="274"/> <light x="492" y="256"/>
  <light x="509" y="241"/> <light x="528" y="228"/> <light x="549" y="219"/>
  <light x="571" y="213"/> <light x="594" y="210"/> <light x="617" y="211"/>
  <light x="640" y="215"/> <light x="661" y="223"/> <light x="682" y="234"/>
  <light x="700" y="248"/> <light x="716" y="265"/> <light x="729" y="283"/>
  <light x="739" y="304"/> <light x="746" y="326"/> <light x="750" y="349"/>

  <!-- Pepperoni -->
  <defaults><light size="30" r="220" g="50" b="40"/></defaults>
  <light x="717" y="385"/> <light x="674" y="455"/> <light x="596" y="480"/>
  <light x="520" y="449"/> <light x="481" y="377"/> <light x="498" y="296"/>
  <light x="563" y="246"/> <light x="645" y="249"/> <light x="706" y="304"/>
  <light x="657" y="369"/> <light x="591" y="417"/> <light x="543" y="351"/>
  <light x="609" y="303"/>

  <!-- Basil -->
  <defaults><light size="13" r="60" g="170" b="70"/></defaults>
  <light x="673" y="413"/> <light x="591" y="450"/> <light x="518" y="397"/>
  <light x="527" y="307"/> <light x="609" y="270"/> <light x="682" y="323"/>
  <light x="612" y="360"/>

  <!-- First years, in their rows -->
  <defaults><flocker r="0" g="160" b="230" heading="27"/></defaults>
  <flocker x="219" y="71"/> <flocker x="207" y="101"/>
  <flocker x="190" y="131" debug="true"/> <flocker x="174" y="163"/>
  <flocker x="158" y="189"/> <flocker x="145" y="222"/>
  <flocker x="191" y="53"/> <flocker x="173" y="85"/>
  <flocker x="156" y="116"/> <flocker x="145" y="144"/>
  <flocker x="125" y="175"/> <flocker x="113" y="206"/>
  <flocker x="156" y="37"/> <flocker x="140" y="66"/>
  <flocker x="125" y="98"/> <flocker x="110" y="127"/>
  <flocker x="94" y="158"/> <flocker x="79" y="187"/>

  <!-- Second years, in their rows -->
  <defaults><flocker r="235" g="80" b="190" heading="153"/></defaults>
  <flocker x="1055" y="222"/> <flocker x="1041" y="193"/>
  <flocker x="1023" y="161"/> <flocker x="1012" y="131"/>
  <flocker x="994" y="101"/> <flocker x="978" y="72"/>
  <flocker x="1087" y="206"/> <flocker x="1074" y="175"/>
  <flocker x="1056" y="145"/> <flocker x="1042" y="115"/>
  <flocker x="1029" y="85"/> <flocker x="1010" y="55"/>
  <flocker x="1122" y="189"/> <flocker x="1104" y="159"/>
  <flocker x="1090" y="129"/> <flocker x="1074" y="98"/>
  <flocker x="1059" y="69"/> <flocker x="1044" y="40"/>

  <!-- Third years, in their rows -->
  <defaults><flocker r="40" g="190" b="120" heading="-27"/></defaults>
  <flocker x="142" y="499"/> <flocker x="161" y="528"/>
  <flocker x="173" y="557"/> <flocker x="191" y="590"/>
  <flocker x="206" y="619"/> <flocker x="222" y="648"/>
  <flocker x="112" y="516"/> <flocker x="127" y="544"/>
  <flocker x="142" y="575"/> <flocker x="158" y="603"/>
  <flocker x="175" y="636"/> <flocker x="190" y="666"/>
  <flocker x="80" y="530"/> <flocker x="95" y="561"/>
  <flocker x="109" y="593"/> <flocker x="125" y="620"/>
  <flocker x="141" y="652"/> <flocker x="156" y="682"/>

  <!-- The professor, who strolls until there is someone in sight -->
  <reactive-predator x="965" y="545" heading="207" speed="1.3" sight="175" size="34"
                     forwardMax="5.2" maxTurn="5" accelMax="0.15"/>
</world>
