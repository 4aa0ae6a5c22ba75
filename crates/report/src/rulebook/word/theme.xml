<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{# Nothing uses a theme, but Word expects one. Its lists must each have three entries. #}
{% macro fill() %}<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>{% endmacro %}
{% macro font() %}<a:latin typeface="Georgia"/><a:ea typeface=""/><a:cs typeface=""/>{% endmacro %}
<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="Rules"><a:themeElements>
<a:clrScheme name="Rules">
{% for name, colour in [
    ["dk1", "000000"], ["lt1", "FFFFFF"], ["dk2", "595959"], ["lt2", "EEEEEE"],
    ["accent1", "0072B2"], ["accent2", "D55E00"], ["accent3", "009E73"], ["accent4", "CC79A7"],
    ["accent5", "E69F00"], ["accent6", "56B4E9"], ["hlink", "005A8F"], ["folHlink", "595959"]
] %}<a:{{ name }}><a:srgbClr val="{{ colour }}"/></a:{{ name }}>{% endfor %}
</a:clrScheme>
<a:fontScheme name="Rules"><a:majorFont>{{ font() }}</a:majorFont><a:minorFont>{{ font() }}</a:minorFont></a:fontScheme>
<a:fmtScheme name="Rules">
<a:fillStyleLst>{% for nth in range(3) %}{{ fill() }}{% endfor %}</a:fillStyleLst>
<a:lnStyleLst>{% for nth in range(3) %}<a:ln w="9525">{{ fill() }}</a:ln>{% endfor %}</a:lnStyleLst>
<a:effectStyleLst>{% for nth in range(3) %}<a:effectStyle><a:effectLst/></a:effectStyle>{% endfor %}</a:effectStyleLst>
<a:bgFillStyleLst>{% for nth in range(3) %}{{ fill() }}{% endfor %}</a:bgFillStyleLst>
</a:fmtScheme>
</a:themeElements></a:theme>
