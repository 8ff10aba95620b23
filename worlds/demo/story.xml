<?xml version="1.0" encoding="UTF-8"?>
<!--
  Three classes hear that there is free pizza. It was the professor's.

  1. The rush. Following is all that matters, and the rows break around the columns.
  2. The feast. Each heads for its own closest bite, and the classes mix.
  3. The professor arrives, and the crowd bursts apart.
  4. With nothing left to eat, each finds its own class again, and keeps an eye out.

  Nobody is told any of this. One first year shows its forces; click on any other to see its own.
  Acts 3 and 4 use the reference's extensions, so try your own flocker.c and see how many get away.
-->
<world xmlns="http://perceptualscience.rutgers.edu/flocking" width="1200" height="720"
       title="Free pizza" time="33" debug="true">
  <defaults>
    <flocker with-extensions="true" size="17" forwardMax="3.6" maxTurn="8" decelMax="0.05"
             accelMax="0.08" separation="26" detection="420" clearance="70" cone="75"
             sw="1.5" aw="5" cw="2.5" lw="6"/>
    <rock size="30" r="150" g="145" b="160"/>
  </defaults>

  <!-- The columns of the hall -->
  <rock x="900" y="360"/>
  <rock x="750" y="598"/>
  <rock x="450" y="598"/>
  <rock x="300" y="360"/>
  <rock x="450" y="122"/>
  <rock x="750" y="122"/>

  <!-- Crust -->
  <defaults><light size="17" r="205" g="130" b="55"/></defaults>
  <light x="732" y="360"/> <light x="731" y="379"/> <light x="727" y="397"/>
  <light x="720" y="415"/> <light x="711" y="431"/> <light x="700" y="446"/>
  <light x="686" y="460"/> <light x="671" y="471"/> <light x="655" y="480"/>
  <light x="637" y="487"/> <light x="619" y="491"/> <light x="600" y="492"/>
  <light x="581" y="491"/> <light x="563" y="487"/> <light x="545" y="480"/>
  <light x="529" y="471"/> <light x="514" y="460"/> <light x="500" y="446"/>
  <light x="489" y="431"/> <light x="480" y="415"/> <light x="473" y="397"/>
  <light x="469" y="379"/> <light x="468" y="360"/> <light x="469" y="341"/>
  <light x="473" y="323"/> <light x="480" y="305"/> <light x="489" y="289"/>
  <light x="500" y="274"/> <light x="514" y="260"/> <light x="529" y="249"/>
  <light x="545" y="240"/> <light x="563" y="233"/> <light x="581" y="229"/>
  <light x="600" y="228"/> <light x="619" y="229"/> <light x="637" y="233"/>
  <light x="655" y="240"/> <light x="671" y="249"/> <light x="686" y="260"/>
  <light x="700" y="274"/> <light x="711" y="289"/> <light x="720" y="305"/>
  <light x="727" y="323"/> <light x="731" y="341"/>

  <!-- Cheese -->
  <defaults><light size="15" r="255" g="205" b="60"/></defaults>
  <light x="600" y="360"/> <light x="618" y="370"/> <light x="600" y="381"/>
  <light x="582" y="370"/> <light x="582" y="350"/> <light x="600" y="339"/>
  <light x="618" y="350"/> <light x="622" y="397"/> <light x="600" y="403"/>
  <light x="557" y="360"/> <light x="563" y="338"/> <light x="622" y="323"/>
  <light x="637" y="338"/> <light x="664" y="371"/> <light x="656" y="392"/>
  <light x="622" y="421"/> <light x="600" y="425"/> <light x="578" y="421"/>
  <light x="544" y="392"/> <light x="536" y="371"/> <light x="544" y="328"/>
  <light x="558" y="310"/> <light x="578" y="299"/> <light x="622" y="299"/>
  <light x="642" y="310"/> <light x="656" y="328"/> <light x="687" y="360"/>
  <light x="675" y="404"/> <light x="662" y="422"/> <light x="600" y="447"/>
  <light x="577" y="444"/> <light x="538" y="422"/> <light x="525" y="404"/>
  <light x="516" y="337"/> <light x="556" y="285"/> <light x="577" y="276"/>
  <light x="623" y="276"/> <light x="644" y="285"/> <light x="684" y="337"/>
  <light x="708" y="371"/> <light x="694" y="414"/> <light x="681" y="433"/>
  <light x="664" y="448"/> <light x="623" y="467"/> <light x="600" y="469"/>
  <light x="577" y="467"/> <light x="536" y="448"/> <light x="519" y="433"/>
  <light x="506" y="414"/> <light x="496" y="394"/> <light x="492" y="349"/>
  <light x="496" y="326"/> <light x="506" y="306"/> <light x="536" y="272"/>
  <light x="556" y="260"/> <light x="577" y="253"/> <light x="623" y="253"/>
  <light x="644" y="260"/> <light x="664" y="272"/> <light x="681" y="287"/>
  <light x="694" y="306"/> <light x="704" y="326"/> <light x="708" y="349"/>

  <!-- Pepperoni -->
  <defaults><light size="24" r="220" g="50" b="40"/></defaults>
  <light x="689" y="384"/> <light x="636" y="445"/> <light x="556" y="441"/>
  <light x="509" y="376"/> <light x="531" y="299"/> <light x="604" y="268"/>
  <light x="674" y="306"/> <light x="637" y="368"/> <light x="575" y="388"/>
  <light x="588" y="324"/>

  <!-- Basil -->
  <defaults><light size="11" r="60" g="170" b="70"/></defaults>
  <light x="640" y="415"/> <light x="560" y="415"/> <light x="535" y="339"/>
  <light x="600" y="292"/> <light x="665" y="339"/>

  <!-- First years, in their rows -->
  <defaults><flocker r="0" g="160" b="230" heading="27"/></defaults>
  <flocker x="231" y="83"/> <flocker x="220" y="110"/>
  <flocker x="204" y="138" debug="true"/> <flocker x="190" y="167"/>
  <flocker x="175" y="190"/> <flocker x="163" y="221"/>
  <flocker x="202" y="65"/> <flocker x="186" y="94"/>
  <flocker x="170" y="122"/> <flocker x="160" y="148"/>
  <flocker x="142" y="176"/> <flocker x="131" y="204"/>
  <flocker x="168" y="49"/> <flocker x="153" y="75"/>
  <flocker x="140" y="105"/> <flocker x="125" y="131"/>
  <flocker x="111" y="159"/> <flocker x="98" y="185"/>

  <!-- Second years, in their rows -->
  <defaults><flocker r="235" g="80" b="190" heading="153"/></defaults>
  <flocker x="1037" y="221"/> <flocker x="1024" y="194"/>
  <flocker x="1008" y="165"/> <flocker x="998" y="138"/>
  <flocker x="980" y="110"/> <flocker x="966" y="84"/>
  <flocker x="1069" y="204"/> <flocker x="1057" y="176"/>
  <flocker x="1040" y="148"/> <flocker x="1028" y="121"/>
  <flocker x="1016" y="94"/> <flocker x="998" y="67"/>
  <flocker x="1104" y="187"/> <flocker x="1087" y="160"/>
  <flocker x="1075" y="132"/> <flocker x="1059" y="104"/>
  <flocker x="1046" y="78"/> <flocker x="1032" y="51"/>

  <!-- Third years, in their rows -->
  <defaults><flocker r="40" g="190" b="120" heading="-27"/></defaults>
  <flocker x="160" y="501"/> <flocker x="178" y="527"/>
  <flocker x="189" y="554"/> <flocker x="205" y="584"/>
  <flocker x="219" y="609"/> <flocker x="233" y="636"/>
  <flocker x="130" y="518"/> <flocker x="144" y="543"/>
  <flocker x="157" y="572"/> <flocker x="173" y="596"/>
  <flocker x="188" y="627"/> <flocker x="202" y="654"/>
  <flocker x="99" y="532"/> <flocker x="112" y="560"/>
  <flocker x="125" y="590"/> <flocker x="140" y="614"/>
  <flocker x="154" y="643"/> <flocker x="168" y="670"/>

  <!-- The professor, who is slow to get going -->
  <reactive-predator x="1070" y="610" heading="208" size="30" forwardMax="4.6" maxTurn="3.5"
                     decelMax="0.012" accelMax="0.012"/>
</world>
