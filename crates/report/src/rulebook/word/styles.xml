<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{% macro paragraph(id, name, half_points, bold=false, base="Normal") %}
<w:style w:type="paragraph" w:styleId="{{ id }}"><w:name w:val="{{ name }}"/><w:basedOn w:val="{{ base }}"/><w:qFormat/>
<w:pPr>{{ caller() }}</w:pPr>
<w:rPr>{% if bold %}<w:b/>{% endif %}<w:sz w:val="{{ half_points }}"/></w:rPr>
</w:style>
{% endmacro %}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults>
<w:rPrDefault><w:rPr><w:rFonts w:ascii="Georgia" w:hAnsi="Georgia" w:cs="Georgia"/><w:sz w:val="21"/><w:lang w:val="en-GB"/></w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:spacing w:after="90"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
{% call paragraph("Title", "Title", 44, true) %}<w:keepNext/>{% endcall %}
{% call paragraph("Credit", "Credit", 21) %}<w:spacing w:after="60"/>{% endcall %}
{% call paragraph("Heading1", "heading 1", 28, true) %}<w:keepNext/><w:numPr><w:numId w:val="1"/></w:numPr><w:spacing w:before="320" w:after="90"/><w:outlineLvl w:val="0"/>{% endcall %}
{% call paragraph("PlainHeading", "Heading with no number", 28, true) %}<w:keepNext/><w:spacing w:before="320" w:after="90"/><w:outlineLvl w:val="0"/>{% endcall %}
{% call paragraph("Rule", "Rule", 21) %}<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>{% endcall %}
{% call paragraph("BodyText", "Body Text", 21) %}<w:spacing w:after="90"/>{% endcall %}
{% call paragraph("Example", "Example", 19) %}<w:spacing w:after="30"/><w:ind w:left="360"/>{% endcall %}
{% call paragraph("ExampleDetail", "Example detail", 17) %}<w:spacing w:after="30"/><w:ind w:left="720"/>{% endcall %}
{% call paragraph("Caption", "caption", 20, true) %}<w:keepNext/><w:spacing w:before="160" w:after="60"/>{% endcall %}
{% call paragraph("Cell", "Table text", 18) %}<w:spacing w:after="0"/>{% endcall %}
{% call paragraph("CellHeading", "Table heading", 18, true, "Cell") %}<w:keepNext/>{% endcall %}
{% call paragraph("Note", "Note", 17) %}<w:spacing w:before="60" w:after="90"/>{% endcall %}
{% call paragraph("Footer", "footer", 17) %}<w:jc w:val="right"/>{% endcall %}
{% for id in ["Term", "Changed"] %}
<w:style w:type="character" w:customStyle="1" w:styleId="{{ id }}"><w:name w:val="{{ id }}"/><w:qFormat/><w:rPr><w:b/></w:rPr></w:style>
{% endfor %}
<w:style w:type="table" w:customStyle="1" w:styleId="RulesTable"><w:name w:val="Rules table"/>
<w:tblPr>
<w:tblBorders>
<w:top w:val="single" w:sz="8" w:space="0" w:color="000000"/>
<w:bottom w:val="single" w:sz="8" w:space="0" w:color="000000"/>
<w:insideH w:val="single" w:sz="4" w:space="0" w:color="BBBBBB"/>
</w:tblBorders>
<w:tblCellMar><w:top w:w="30" w:type="dxa"/><w:left w:w="90" w:type="dxa"/><w:bottom w:w="30" w:type="dxa"/><w:right w:w="90" w:type="dxa"/></w:tblCellMar>
</w:tblPr>
<w:tblStylePr w:type="firstRow"><w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="EEEEEE"/></w:tcPr></w:tblStylePr>
</w:style>
</w:styles>
