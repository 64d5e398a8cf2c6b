"""Where the right article comes for a lawyer's words, and at what cost: python benchmarks/search.py LIBRARY

The library must hold the laws below. A model wrote the queries and chose the articles, before it saw any result.
"""

import sys
import time
from datetime import date
from statistics import median

from glossator import Library

ON = date(2027, 1, 1)
QUERIES = {
    "thời gian thử việc": "Điều 25 45/2019/QH14",
    "điều kiện kết hôn": "Điều 8 52/2014/QH13",
    "tội lừa đảo chiếm đoạt tài sản": "Điều 174 100/2015/QH13",
    "thoi hieu thua ke": "Điều 623 91/2015/QH13",
    "mức phạt vi phạm hợp đồng": "Điều 301 36/2005/QH11",
    "người lao động đơn phương chấm dứt hợp đồng": "Điều 35 45/2019/QH14",
    "trợ cấp thôi việc": "Điều 46 45/2019/QH14",
    "ly hôn theo yêu cầu của một bên": "Điều 56 52/2014/QH13",
    "đặt cọc": "Điều 328 91/2015/QH13",
    "lãi suất vay": "Điều 468 91/2015/QH13",
    "tuổi chịu trách nhiệm hình sự": "Điều 12 100/2015/QH13",
    "người đại diện theo pháp luật của doanh nghiệp": "Điều 12 59/2020/QH14",
    "thời hạn kháng cáo bản án dân sự": "Điều 273 92/2015/QH13",
    "nghi hang nam": "Điều 113 45/2019/QH14",
    "chia tài sản vợ chồng khi ly hôn": "Điều 59 52/2014/QH13",
    "hủy phán quyết trọng tài căn cứ": "Điều 68 54/2010/QH12",
    "thời hạn tạm giam để điều tra": "Điều 173 101/2015/QH13",
    "thu hồi đất do vi phạm": "Điều 81 31/2024/QH15",
    "di chúc hợp pháp": "Điều 630 91/2015/QH13",
    "sa thải": "Điều 125 45/2019/QH14",
}

places, seconds = [], []
with Library(sys.argv[1], create=False) as library:
    for words, article in QUERIES.items():
        began = time.process_time()
        found = [hit.query for hit in library.search(words, on=ON)]
        seconds.append(time.process_time() - began)
        places.append(found.index(article) + 1 if article in found else None)
        print(f"{places[-1] or '-':>2} {seconds[-1]:.1f} s  {words}")
print(f"first: {places.count(1)}; in the first five: {sum(one <= 5 for one in places if one)}; of {len(places)}")
print(f"CPU: median {median(seconds):.1f} s, slowest {max(seconds):.1f} s")
