"""Column names that say what a column is for, in lower case."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LABEL_NAMES = _words(
    "class classes label labels target outcome species variety cultivar diagnosis classification y "
    "survived churn churned attrition exited clase classe klasse 类别 分类 标签 目标 品种 诊断"
)
# Whole numbers under one of these are classes, however many there are.
CLASS_NAMES = LABEL_NAMES - _words("target outcome y 目标") | _words("category type kind group 类 类型 种类")
# What a regression often predicts.
QUANTITY_NAMES = _words(
    "price prices saleprice cost charges expenses rent salary wage sales profit revenue medv mpg yield "
    "preis precio prix prezzo preço cena цена miete "
    "score scores mark marks 价格 房价 售价 租金 费用 工资 销量 销售额 利润 产量 成绩"
)
# Often the label, but as often a feature.
LIKELY_LABEL_NAMES = _words(
    "type kind category group status result quality grade response output decision verdict "
    "satisfaction party "
    "letter digit purchased bought approved default disease 类型 种类 结果 等级"
)
# Few distinct values, yet seldom what is predicted.
BACKGROUND_NAMES = _words(
    "sex gender age year month day weekday date region country city state batch fold split set source "
    "note notes remark remarks comment comments 性别 年龄 年份 月份 地区 备注"
)
ID_NAMES = _words("id uuid idx rowid rownames 编号 序号 学号 工号 行号")
# An id only where hardly a value repeats.
LIKELY_ID_NAMES = _words("# no nr num number code index row serial key obs record")
# What a row is. An id only where it counts 1, 2, 3.
ROW_NAMES = _words(
    "observation sample point case instance example item subject patient student customer person "
    "样本 样例 实例 观测"
)
# A spreadsheet exports its truth values in its own language, or as numbers.
TRUTH_VALUES = dict.fromkeys(_words("true 1 wahr vrai verdadero verdadeiro vero waar prawda истина"), "true")
TRUTH_VALUES |= dict.fromkeys(_words("false 0 falsch faux falso onwaar fałsz ложь"), "false")
TOTAL_NAMES = _words("total totals sum mean average 合计 总计 总和 平均 平均值") | {"grand total"}
