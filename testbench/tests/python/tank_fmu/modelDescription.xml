<?xml version="1.0" encoding="UTF-8"?>
<fmiModelDescription fmiVersion="2.0" modelName="tank" guid="tank">
  <CoSimulation modelIdentifier="tank" canHandleVariableCommunicationStepSize="true"/>
  <ModelVariables>
    <ScalarVariable name="wanted level" valueReference="0" causality="output"><Real min="0" max="1"/></ScalarVariable>
    <ScalarVariable name="level" valueReference="1" causality="output"><Real min="0" max="1"/></ScalarVariable>
    <ScalarVariable name="pump" valueReference="2" causality="input"><Real min="0" max="1" start="0"/></ScalarVariable>
  </ModelVariables>
  <ModelStructure>
    <Outputs><Unknown index="1"/><Unknown index="2"/></Outputs>
    <InitialUnknowns><Unknown index="1"/><Unknown index="2"/></InitialUnknowns>
  </ModelStructure>
</fmiModelDescription>
