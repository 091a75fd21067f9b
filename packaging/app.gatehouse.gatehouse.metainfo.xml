<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.gatehouse.gatehouse</id>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <name>Gatehouse</name>
  <summary>Take decisions on locked evidence</summary>
  <description>
    <p>Gatehouse fixes the rules of a study before any number is seen, computes and locks a table, and records what a
    person decides. It judges candidate scoring rules, text clusters and feature columns, and it works offline.</p>
  </description>
  <launchable type="desktop-id">gatehouse.desktop</launchable>
  <provides>
    <binary>gatehouse</binary>
    <binary>gatehouse-cli</binary>
  </provides>
  <releases>
    <release version="0.3.0" date="2027-01-04"/>
    <release version="0.1.0" date="2027-01-02"/>
  </releases>
  <content_rating type="oars-1.1"/>
</component>
